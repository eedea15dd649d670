name: addr2line
summary: Turns addresses into file names and line numbers
source: GNU binutils 2.40 --help
effect: read
env: {unsafe: DEBUGINFOD_*}
operands: text*
use: readelf/binutils
flags:
  text: >-
    -a|--addresses -b|--target= -i|--inlines -j|--section= -p|--pretty-print -s|--basenames -f|--functions
    -C!|--demangle=? -R|--recurse-limit -r|--no-recurse-limit -h|--help -v|--version
  file: -e|--exe=
examples:
  allow: [addr2line -Cfe app 0x401136]
  refuse: [addr2line @args, addr2line -e /proc/kcore 0]
