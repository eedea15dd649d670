name: mkdir
summary: Makes folders
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -p|--parents -m|--mode= -v|--verbose -Z!|--context=? --help --version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [mkdir --help]
  refuse:
    - mkdir a
    - mkdir -p a/b
    - mkdir a --help
