name: zstdcat
summary: Prints zstd files
source: zstd 1.5.7 -H
syntax: exact
effect: read
operands: file*
use: zstd/common
examples:
  allow:
    - zstdcat a.zst
    - zstdcat --long=31 a.zst
  refuse:
    - zstdcat /etc/shadow
    - zstdcat -o out a.zst
    - zstdcat --rm a.zst
