name: split
summary: Splits a file into pieces
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
copies: true
operands: file name
flags:
  text: >-
    -C|--line-bytes= -a|--suffix-length= -b|--bytes= -d!|--numeric-suffixes=? -e|--elide-empty-files -l|--lines=
    -n|--number= -t|--separator= -u|--unbuffered -x!|--hex-suffixes=? --additional-suffix=- --verbose --help --version
    -#
  runs: --filter=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [split --help]
  refuse:
    - split -l 1000 a.log
    - split --filter=sh a.txt
    - split a --help
