name: shred
summary: Overwrites files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: -f|--force -n|--iterations= -s|--size= -u!|--remove=? -v|--verbose -x|--exact -z|--zero --help --version
  file: --random-source=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [shred --help]
  refuse:
    - shred -u a.txt
    - shred /dev/sda
    - shred a --help
