name: busybox
aliases: toybox
summary: Many programs in one. Their flags differ from the specs', so none is a read
source: its calling convention, in which the first operand names the program
syntax: exact ordered
effect: run
local: true
operands: command*
examples:
  refuse: [busybox ls, busybox su]
