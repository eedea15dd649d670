name: yes
summary: Repeats a line
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: text*
flags:
  text: --help --version
examples:
  allow:
    - 'yes'
    - yes n
