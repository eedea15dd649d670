name: ipset
summary: Shows or changes the kernel's IP sets
source: ipset 7.17, ipset(8)
syntax: words
needs: local
global:
  flags: {text: -o|-output= -q|-quiet -r|-resolve -s|-sorted -n|-name -t|-terse, writes: -f|-file=}
commands:
  list save: {effect: read, operands: item}
  help version: {effect: read, operands: text}
  create add del destroy restore flush rename swap: {effect: write}
examples:
  allow: [ipset list, ipset list -n, ipset -t list KUBE-CLUSTER-IP]
  refuse: [ipset flush, ipset save -f out, ipset -]
