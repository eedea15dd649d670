name: lz4cat
summary: Prints lz4 files
source: lz4 1.9.4 -H
syntax: exact
effect: read
operands: file*
use: lz4/common
examples:
  allow: [lz4cat a.lz4 b.lz4]
  refuse: [lz4cat --rm a.lz4, lz4cat /etc/shadow]
