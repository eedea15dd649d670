name: fincore
summary: Shows how much of a file is in the page cache
source: util-linux 2.38.1 --help
effect: read
operands: name*
flags: {text: -J|--json -b|--bytes -n|--noheadings -o|--output= -r|--raw -h|--help -V|--version}
examples:
  allow: [fincore -b data.db]
