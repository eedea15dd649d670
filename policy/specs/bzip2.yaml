name: bzip2
summary: Compresses or expands files
source: bzip2 1.0.8 --help
syntax: exact
effect: write
local: true
env: {unsafe: BZIP BZIP2}
operands: file*
use: common
groups:
  common:
    flags:
      text: >-
        -h|--help -d|--decompress -z|--compress -k|--keep -f|--force -t|--test -c|--stdout -q|--quiet -v|--verbose
        -L|--license -V|--version -s|--small -1|--fast -2 -3 -4 -5 -6 -7 -8 -9|--best
when:
  - {no_operand: '*', effect: read}  # filters standard input
  - {flag: -c, effect: read}
  - {flag: -t, no_flag: -d -z, effect: read}  # the last mode wins
  - {flag: -t, no_flag: -c -d -z, walk: names}
examples:
  allow:
    - bzip2 -dc a.bz2
    - bzip2 -tv a.bz2
    - cat a | bzip2 -d
  refuse:
    - bzip2 a.log
    - bzip2 -td a.bz2
    - bzip2 -t -z a.log
    - bzip2 -c /etc/shadow
    - ls | xargs bzip2 -d
