name: dd
summary: Copies and converts blocks of data
source: GNU coreutils 9.1 --help
effect: write
operands: ref*
flags:
  text: --help --version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [dd --help]
  refuse:
    - dd if=/dev/zero of=/dev/sda
    - dd if=/etc/shadow
    - dd a --help
