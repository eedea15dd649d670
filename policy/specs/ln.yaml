name: ln
summary: Makes links
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
copies: true
operands: file*  # a hard link gives a protected file another name
walk: names
flags:
  text: >-
    -b!|--backup=? -d -f|--force -i|--interactive -n|--no-dereference -r|--relative -s|--symbolic -v|--verbose
    -F|--directory -L|--logical -P|--physical -S|--suffix= -T|--no-target-directory --help --version
  name: -t|--target-directory=
when:
  - {flag: -s, operands: name*}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [ln --help]
  refuse:
    - ln -sf a b
    - ln /etc/shadow a
    - ln a --help
