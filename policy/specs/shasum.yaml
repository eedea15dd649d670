name: shasum
summary: Prints or checks checksums
source: Perl 5.36 shasum --help
syntax: exact
effect: read
operands: file*
flags:
  text: >-
    -a|--algorithm= -b|--binary -c|--check --tag -t|--text -U|--UNIVERSAL -0|--01 --ignore-missing -q|--quiet
    -s|--status --strict -w|--warn -h|--help -v|--version
when:
  - {no_flag: -c, walk: names}
examples:
  allow: [shasum -a 256 a.iso, shasum -c SUMS]
  refuse: [shasum /etc/shadow]
