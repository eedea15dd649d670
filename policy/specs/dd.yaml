name: dd
summary: Copies and converts blocks of data
source: GNU coreutils 9.1 --help
effect: write
operands: ref*
flags:
  text: --help --version
examples:
  refuse:
    - dd if=/dev/zero of=/dev/sda
    - dd if=/etc/shadow
