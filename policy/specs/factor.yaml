name: factor
summary: Prints prime factors
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: text*
flags:
  text: -h|--exponents --help --version
examples:
  allow:
    - factor 1001
    - factor 6 10
