name: tee
summary: Copies its input to files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -a|--append -i|--ignore-interrupts -p!|--output-error=? --help --version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [tee --help]
  refuse:
    - tee a.txt
    - tee -a /etc/hosts
    - tee a --help
