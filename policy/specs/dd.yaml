name: dd
summary: Copies and converts blocks of data
source: GNU coreutils 9.1 --help
effect: write
local: true
operands: ref*
flags:
  text: --help --version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
  # Its operands are not paths, so the workspace's check of them does not apply.
  - {operand: 'of=/* of=~* of=*..*', no_operand: of=/dev/null of=/dev/stdout of=/tmp/*, local: false}
  - operand: if=/dev/*
    no_operand: if=/dev/zero if=/dev/null if=/dev/random if=/dev/urandom if=/dev/stdin
    local: false
examples:
  allow: [dd --help]
  refuse:
    - dd if=/dev/zero of=/dev/sda
    - dd if=/etc/shadow
    - dd a --help
