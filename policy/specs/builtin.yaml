name: builtin
summary: Runs a shell builtin
source: GNU bash 5.2.15, help builtin
syntax: exact ordered
effect: run
operands: command*
examples:
  refuse: [builtin cd /etc]
