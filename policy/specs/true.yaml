name: "true"
summary: Does nothing, and succeeds
source: GNU bash 5.2.15, help true
syntax: none
effect: read
operands: text*
examples:
  allow: ["true", true --help]
