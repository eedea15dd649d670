name: vetsh
summary: Judges commands and runs the harmless ones
source: vetsh --help
local: true
flags: {text: -h|--help -V|--version -c}
when:
  - {flag: --help|--version, no_flag: -c, no_operand: '*', effect: read}
  - {operand: undo approvals hook init doctor log why pull, local: false}
examples:
  allow: [vetsh --version]
  refuse: [vetsh undo, vetsh approvals add make]
