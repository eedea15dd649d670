name: expr
summary: Evaluates an expression
source: GNU coreutils 9.1 --help
syntax: none
effect: read
operands: text*
examples:
  allow:
    - expr 1 + 2
    - expr -5 '*' 3
