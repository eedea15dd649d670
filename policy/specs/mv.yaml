name: mv
summary: Moves files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: tree file*  # a protected file is no longer protected under another name
walk: names
flags:
  text: >-
    -b!|--backup=? -f|--force -i|--interactive -n|--no-clobber -u!|--update=? -v|--verbose -S|--suffix=
    -T|--no-target-directory -Z|--context --debug --exchange --no-copy --strip-trailing-slashes --help --version
  name: -t|--target-directory=
when:
  - {flag: -t, operands: tree*}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [mv --help]
  refuse:
    - mv a b
    - mv -t /tmp a
    - mv a --help
