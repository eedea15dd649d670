name: seq
summary: Prints a sequence of numbers
source: GNU coreutils 9.1 and 9.11, --help and option tables
syntax: none  # negative numbers look like flags, and no flag does harm
effect: read
operands: text*
examples:
  allow:
    - seq 10
    - seq -w -s, 10 -1 1
