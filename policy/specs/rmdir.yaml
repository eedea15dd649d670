name: rmdir
summary: Removes empty folders
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -p|--path|--parents -v|--verbose --ignore-fail-on-non-empty --help --version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [rmdir --help]
  refuse:
    - rmdir a
    - rmdir -p a/b
    - rmdir a --help
