name: xz
summary: Compresses or expands files
source: XZ Utils 5.4.1 option table
effect: write
local: true
env: {unsafe: XZ_OPT XZ_DEFAULTS}
operands: file*
use: common
groups:
  common:
    flags:
      text: >-
        -c|--stdout|--to-stdout -C|--check= -d|--decompress|--uncompress -e|--extreme -f|--force -F|--format= -h|--help
        -H|--long-help -l|--list -k|--keep -M|--memlimit|--memory= -q|--quiet -Q|--no-warn -S|--suffix= -t|--test
        -T|--threads= -v|--verbose -V|--version -z|--compress -0|--fast -1 -2 -3 -4 -5 -6 -7 -8 -9|--best
        --single-stream --no-sparse --ignore-check --block-size= --block-list= --memlimit-compress=
        --memlimit-decompress= --memlimit-mt-decompress= --no-adjust --flush-timeout= --lzma1=? --lzma2=? --x86=?
        --powerpc=? --ia64=? --arm=? --armthumb=? --arm64=? --sparc=? --delta=? --robot --info-memory
      opaque: --files=? --files0=?
when:
  - {no_operand: '*', effect: read}  # filters standard input
  - {flag: -c|-h|-H|-V, effect: read}
  - {flag: -l|-t, no_flag: -d -z, effect: read}  # the last mode wins
  - {flag: -l|-t, no_flag: -c -d -z, walk: names}
examples:
  allow:
    - xz -dc a.xz
    - xz -lv a.xz
    - xz -t a.xz
    - cat a | xz -d
  refuse:
    - xz a.log
    - xz -l -d a.xz
    - xz -tz a.log
    - xz -c --files=list
    - xz -c /etc/shadow
    - ls | xargs xz -d
