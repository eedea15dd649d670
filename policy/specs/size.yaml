name: size
summary: Prints the sizes of an object file's sections
source: GNU binutils 2.40 --help
effect: read
operands: file*
walk: names
use: readelf/binutils
flags:
  text: -A -B -G --format= -o -d -x --radix= -t|--totals -f --common --target= -h|-H|--help -v|-V|--version
examples:
  allow:
    - size app
    - size -A -x app.o
  refuse: [size @args]
