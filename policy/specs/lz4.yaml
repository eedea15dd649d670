name: lz4
summary: Compresses or expands files
source: lz4 1.9.4 -H
syntax: exact
effect: write
local: true
operands: file name*
groups:
  common:
    flags:
      text: -c|--stdout -d|--decompress -f|--force -k|--keep -q|--quiet -v|--verbose -h|-H|--help -V|--version
      file: -D=
      writes: --rm
use: common
flags: {text: -z -t|--test --list -m -l -1 -2 -3 -4 -5 -6 -7 -8 -9 --best}
when:
  - {no_operand: '*', effect: read}  # filters standard input
  - {flag: -c -m, effect: read, operands: file*}
  - {flag: --list, no_flag: -d -z -t, effect: read, operands: file*}  # the last mode wins
  - {flag: -c, effect: read, operands: file}
  - {flag: -t, no_flag: -d -z, effect: read, operands: file}
examples:
  allow: [lz4 -dc a.lz4, lz4 -t a.lz4, lz4 --list a.lz4 b.lz4, cat a.lz4 | lz4 -d]
  refuse: [lz4 a, lz4 -d a.lz4, lz4 -dc a.lz4 out, lz4 -c --rm a, lz4 -t -z a, lz4 -c /etc/shadow]
