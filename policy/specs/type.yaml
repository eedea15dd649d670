name: type
summary: Says what a name would run
source: GNU bash 5.2.15, help type
syntax: exact ordered
effect: read
operands: text*
flags: {text: -a -f -p -P -t}
examples:
  allow: [type kubectl, type -a ls sudo]
