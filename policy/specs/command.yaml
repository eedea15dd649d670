name: command
summary: Runs a command, or says what a name would run
source: GNU bash 5.2.15, help command
syntax: exact ordered
effect: read
local: true
operands: command*
flags: {text: -p -v -V}
when:
  - {flag: -v|-V, operands: text*}
  # Alone it does nothing, so it is more likely a placeholder that nobody filled in.
  - {no_operand: '*', effect: run}
examples:
  allow: [command -v sudo, command ls -l]
  refuse: [command rm x, command cd /etc, command eval ls, command, timeout 5 command ls]
