name: lsns
summary: Lists namespaces
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
needs: local processes
operands: item
flags:
  text: >-
    -J|--json -p|--task= -o|--output= --output-all -P|--persistent -Q|--filter= -u|--notruncate -n|--noheadings
    -W|--nowrap -l|--list -r|--raw -t|--type= -T|--tree=? -H|--list-columns -h|--help -V|--version
examples:
  allow: [lsns -t net]
  refuse: [lsns --unknown]
