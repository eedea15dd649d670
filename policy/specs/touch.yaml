name: touch
summary: Makes files or changes their times
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -a -c|--no-create -d|--date=- -f -h|--no-dereference -m -t= --time= --help --version
  name: -r|--reference=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [touch --help]
  refuse:
    - touch a
    - touch -r a b
    - touch a --help
