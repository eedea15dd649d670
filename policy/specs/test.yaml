name: test
summary: Tests files and compares values
source: GNU bash 5.2.15, help test
syntax: none
effect: read
operands: text*
when:
  - {operand: -v -R, adds: opaque, why: makes bash evaluate a variable's name}
examples:
  allow: [test -f /etc/shadow, test 1 -lt 2]
  refuse: ["test -v 'a[$(id)]'", test ! -R x, test *]
