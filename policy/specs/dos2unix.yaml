name: dos2unix
aliases: unix2dos mac2unix unix2mac
summary: Converts or counts line endings
source: dos2unix 7.4.3 --help
# It acts on each word in turn, so a file before -i is converted, and so is one after a later -o.
syntax: exact ordered
effect: write
local: true
operands: file*
flags:
  text: -i|--info=? -h|--help -V|--version
  writes: -o|--oldfile -n|--newfile
when:
  - {flag: -i, no_operand: '-*', effect: read, walk: names}
  - {no_operand: '*', effect: read}  # filters standard input
examples:
  allow: [dos2unix -i a.txt, dos2unix -ih a.txt b.txt, dos2unix --info=c a.txt, cat a.txt | dos2unix]
  refuse: [dos2unix a.txt, dos2unix a.txt -i, dos2unix -i a.txt -o b.txt, dos2unix -i -n a.txt b.txt]
