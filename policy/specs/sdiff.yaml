name: sdiff
summary: Compares files side by side
source: GNU diffutils 3.8 and 3.12 option tables
effect: read
local: true
operands: tree tree
walk: follows-links
flags:
  text: >-
    -a|--text -b|--ignore-space-change -B|--ignore-blank-lines -d|--minimal -E|--ignore-tab-expansion
    -H|--speed-large-files -i|--ignore-case -I|--ignore-matching-lines=- -l|--left-column -s|--suppress-common-lines
    -t|--expand-tabs -v|--version -w|--width= -W|--ignore-all-space -Z|--ignore-trailing-space --help
    --strip-trailing-cr --tabsize=
  writes: -o|--output=
  runs: --diff-program=
examples:
  allow:
    - sdiff a b
    - sdiff -s -w 200 a b
  refuse:
    - sdiff -o out a b
    - sdiff --diff-program ./x a b
    - sdiff a /etc/shadow
