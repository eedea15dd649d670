name: more
summary: Pages through files
source: util-linux 2.38.1 option table
effect: run  # has a shell escape
local: true
env: {unsafe: MORE}
operands: file*
flags:
  text: >-
    -d|--silent -f|--logical -l|--no-pause -c|--print-over -p|--clean-print -s|--squeeze -u|--plain -n|--lines=
    -e|--exit-on-eof -V|--version -h|--help -#
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [more --help]
  refuse:
    - more app.log
    - more /etc/shadow
    - more a --help
