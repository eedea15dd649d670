name: truncate
summary: Changes the size of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -c|--no-create -o|--io-blocks -s|--size= --help --version
  name: -r|--reference=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [truncate --help]
  refuse:
    - truncate -s 0 a.log
    - truncate -r a b
    - truncate a --help
