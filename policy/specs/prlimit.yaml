name: prlimit
summary: Shows or sets the resource limits of a process
source: util-linux 2.38.1 --help
syntax: getopt ordered
effect: run
local: true
operands: command*
flags:
  text: >-
    -p|--pid= -o|--output= --noheadings --raw --verbose -h|--help -V|--version -c|--core=? -d|--data=? -e|--nice=?
    -f|--fsize=? -i|--sigpending=? -l|--memlock=? -m|--rss=? -n|--nofile=? -q|--msgqueue=? -r|--rtprio=? -s|--stack=?
    -t|--cpu=? -u|--nproc=? -v|--as=? -x|--locks=? -y|--rttime=?
when:
  - {no_operand: '*', effect: read}
  - {flag: -c|-d|-e|-f|-i|-l|-m|-n|-q|-r|-s|-t|-u|-v|-x|-y, value: '*', effect: write}
  - {flag: -p, local: false}
examples:
  allow: [prlimit, prlimit --pid 1 --nofile, prlimit -n -u -p 1]
  refuse: [prlimit -p 1 --nofile=10, prlimit -p 1 -n10, prlimit --nofile=10 rm x]
