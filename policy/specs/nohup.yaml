name: nohup
summary: Runs a command that outlives its terminal, and may write nohup.out
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: run
local: true
operands: command*
flags: {text: --help --version}
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [nohup --help]
  refuse: [nohup ls, nohup sudo id, nohup a --help]
