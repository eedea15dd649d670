name: "false"
summary: Does nothing, and fails
source: GNU bash 5.2.15, help false
syntax: none
effect: read
operands: text*
examples:
  allow: ["false", false --help]
