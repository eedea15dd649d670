name: exec
summary: Replaces the shell with a command
source: GNU bash 5.2.15, help exec
syntax: exact ordered
effect: run
local: true
operands: command*
flags: {text: -c -l -a=}
examples:
  refuse: [exec ls, exec 3</etc/hosts]
