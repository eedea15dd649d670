name: eval
summary: Runs text as a command
source: GNU bash 5.2.15, help eval
syntax: exact ordered
effect: run
local: true
operands: script*
examples:
  refuse: [eval ls, "eval 'sudo id'"]
