name: trap
summary: Runs a command on a signal
source: GNU bash 5.2.15, help trap
syntax: exact ordered
effect: run
local: true
operands: script text*
flags: {text: -l -p}
examples:
  refuse: ["trap 'ls' EXIT"]
