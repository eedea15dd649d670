name: pathchk
summary: Checks whether file names are valid
source: GNU coreutils 9.1 --help
effect: read
operands: name*
flags: {text: -p -P --portability --help --version}
examples:
  allow: [pathchk -p a.txt]
