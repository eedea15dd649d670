name: zstd
summary: Compresses or expands files
source: zstd 1.5.7 -H
syntax: exact
effect: write
local: true
operands: file*
use: common
groups:
  common:
    flags:
      text: >-
        -c|--stdout -d|--decompress -z|--compress -t|--test -l|--list -k|--keep -f|--force -r -q|--quiet -v|--verbose -h
        -H|--help -V|--version -T=? --long=? --fast=? --ultra --adapt --single-thread --rsyncable --progress
        --no-progress --check --no-check --pass-through --no-pass-through -0 -1 -2 -3 -4 -5 -6 -7 -8 -9
      writes: -o= --rm --trace= --output-dir-flat= --output-dir-mirror= --train
      opaque: --filelist=
    when:
      - {flag: -r, operands: tree*}
      - {flag: -T, value: '*[!0-9]*', adds: opaque, why: has more flags after its number}
when:
  - {no_operand: '*', effect: read}  # filters standard input
  - {flag: -c|-h|-H|-V, effect: read}
  - {flag: -l|-t, no_flag: -d -z, effect: read}  # the last mode wins
  - {flag: -l|-t, no_flag: -c -d -z, walk: names}
examples:
  allow:
    - zstd -dc a.zst
    - zstd -l a.zst
    - zstd -t a.zst
    - zstd -19 -T0 -c a.log
    - cat a | zstd -d
  refuse:
    - zstd a.log
    - zstd -t -d a.zst
    - zstd -c -o out a.log
    - zstd -c -T0o out a.log
    - zstd -c --rm a.log
    - zstd -rc /home/user
    - ls | xargs zstd -d
