name: xxd
summary: Makes or reverses a hex dump
source: xxd 2022-01-14 -h
syntax: words ordered  # no bundles: -ps is one flag
effect: read
local: true
operands: file writes
flags:
  text: >-
    -a -b -C -d -E -e -h -i -p|-ps|-plain -r|-revert -u -v -c|-cols= -g= -l|-len= -o= -s|-seek= -c0 -c1 -c4 -c8 -c16
    -c32 -c64 -c256 -g0 -g1 -g2 -g4 -g8 -l16 -l32 -l64 -l128 -l256 -l512
examples:
  allow:
    - xxd a.bin
    - xxd -l 64 -g1 a.bin
    - xxd -r -p
  refuse:
    - xxd in out
    - xxd -r -ps in out
    - xxd in -p
    - xxd /etc/shadow
