name: vetsh
summary: Judges commands and runs the harmless ones
source: vetsh --help
local: true
when:
  - {operand: undo approvals hook init doctor, local: false}
examples:
  refuse: [vetsh undo, vetsh approvals add make]
