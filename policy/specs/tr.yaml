name: tr
summary: Replaces or deletes characters
source: GNU coreutils 9.1 and 9.11, --help and option tables
syntax: getopt ordered
effect: read
operands: text*
flags:
  text: -A -c|--complement -C -d|--delete -s|--squeeze-repeats -t|--truncate-set1 --help --version
examples:
  allow:
    - tr -d '\n'
    - tr a-z A-Z
    - tr -s ' ' '-'
