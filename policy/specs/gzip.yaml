name: gzip
summary: Compresses or expands files
source: gzip 1.12 option table
effect: write
local: true
env: {unsafe: GZIP}
operands: file*
use: common
groups:
  common:
    flags:
      text: >-
        -a|--ascii -b|--bits= -c|--to-stdout|--stdout -d|--decompress|--uncompress -f|--force -h|--help -H -? -k|--keep
        -l|--list -L|--license -m -M -n|--no-name -N|--name -q|--quiet|--silent -r|--recursive -t|--test -v|--verbose
        -V|--version -Z|--lzw -1|--fast -2 -3 -4 -5 -6 -7 -8 -9|--best --synchronous --rsyncable
      opaque: -S|--suffix=  # also tried on the end of each operand, which then names another file
    when:
      - {flag: -r, operands: tree*}
when:
  - {no_operand: '*', effect: read}  # filters standard input
  - {flag: -c|-l|-t|-h|-V, effect: read}
  # The compressed file keeps its name, and so stays protected.
  - {no_flag: -c, walk: names}
examples:
  allow:
    - gzip -dc a.gz
    - gzip -l a.gz
    - gzip -tv a.gz
    - cat a | gzip -d
  refuse:
    - gzip a.log
    - gzip -d a.gz
    - gzip -S -c a.log
    - gzip -- -c
    - gzip -c /etc/shadow
    - gzip -rc /home/user
    - ls | xargs gzip -d
