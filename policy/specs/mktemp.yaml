name: mktemp
summary: Makes a temporary file or folder
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -d|--directory -q|--quiet -t -u|--dry-run -V --suffix=- --help --version
  name: -p=|--tmpdir=?
when:
  - {flag: --help|--version, no_flag: -t, no_operand: '*', effect: read}
examples:
  allow: [mktemp --help]
  refuse:
    - mktemp
    - mktemp -d
    - mktemp a --help
    - mktemp -t --help
