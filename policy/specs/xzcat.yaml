name: xzcat
summary: Prints xz files
source: XZ Utils 5.4.1 option table
effect: read
env: {unsafe: XZ_OPT XZ_DEFAULTS}
operands: file*
use: xz/common
examples:
  allow:
    - xzcat a.xz
    - xzcat -T0 a.xz b.xz
  refuse:
    - xzcat -f /etc/shadow
    - xzcat --files=list
