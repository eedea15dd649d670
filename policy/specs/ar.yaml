name: ar
summary: Makes, lists and unpacks archives of object files
source: GNU binutils 2.40 --help
syntax: exact old ordered
effect: write
local: true
operands: file text*
use: readelf/binutils
flags:
  text: -t -d -m -q -r -x -s -c -u -o -D -U -S -O -v -V|--version --help
  runs: --plugin=
  opaque: -M -p  # a thin archive's members may be any files
when:
  - {flag: -t, no_flag: -d -m -q -r -x -s -c, no_operand: '-*', effect: read, walk: names}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow:
    - ar t libapp.a
    - ar -tv app.deb
    - ar --version
  refuse:
    - ar x app.deb
    - ar ts libapp.a
    - ar t libapp.a -s
    - ar rc t a.o
    - ar t --plugin ./x.so libapp.a
    - ar t @args
    - ar -M
    - ar p libapp.a
