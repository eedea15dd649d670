name: less
summary: Pages through files
source: less 590 --help
effect: run  # has a shell escape, and runs the filter in LESSOPEN
local: true
syntax: exact
env: {unsafe: LESS LESSOPEN LESSCLOSE LESSKEY LESSKEYIN}
operands: file*
flags:
  text: >-
    -e -E -f -F -g -G -i -I -J -K -L -m -M -n -N -q -Q -r -R -s -S -u -U -w -W -X -p|--pattern= -x|--tabs=
    -V|--version
  writes: -o|--log-file= -O|--LOG-FILE=
  runs: -k|--lesskey-file=
when:
  - {flag: --version, no_operand: '*', effect: read}
examples:
  allow: [less --version]
  refuse:
    - less app.log
    - less '+!id' app.log
    - less a --version
