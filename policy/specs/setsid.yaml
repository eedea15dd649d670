name: setsid
summary: Runs a command in a new session
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
local: true
operands: command*
flags: {text: -c|--ctty -f|--fork -w|--wait -h|--help -V|--version}
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [setsid --help]
  refuse: [setsid ls, setsid -f sudo id, setsid a --help]
