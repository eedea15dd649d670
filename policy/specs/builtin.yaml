name: builtin
summary: Runs a shell builtin
source: GNU bash 5.2.15, help builtin
syntax: exact ordered
effect: run
local: true
operands: command*
examples:
  refuse: [builtin cd /etc]
