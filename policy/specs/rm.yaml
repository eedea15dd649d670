name: rm
summary: Removes files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: name*
flags:
  text: >-
    -r|-R|--recursive -d|--dir -f|--force -i -v|--verbose -I --interactive=? --one-file-system --no-preserve-root
    --preserve-root=? --help --version
when:
  - {flag: -i|-I|--interactive -f, adds: writes, why: may turn the prompt off}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [rm --help]
  refuse:
    - rm a.txt
    - rm -f -r /srv
    - rm a --help
    - rm -- --help
    - ls | xargs rm --help
