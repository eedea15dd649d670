name: colrm
summary: Removes columns from its input
source: util-linux 2.38.1 --help
effect: read
operands: text text
flags: {text: -h|--help -V|--version}
examples:
  allow: [ps aux | colrm 80]
