name: chrt
summary: Runs a command under another scheduling policy
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
local: true
operands: text command*
flags:
  text: >-
    -b|--batch -d|--deadline -f|--fifo -i|--idle -o|--other -r|--rr -R|--reset-on-fork -T|--sched-runtime=
    -P|--sched-period= -D|--sched-deadline= -a|--all-tasks -m|--max -p|--pid -v|--verbose -h|--help -V|--version
when:
  - {flag: -p, operands: text*}
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {flag: -p, local: false}
examples:
  allow: [chrt --help]
  refuse: [chrt -f 99 ls, chrt -p 10 1, chrt a --help]
