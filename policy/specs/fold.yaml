name: fold
summary: Wraps long lines
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: -b|--bytes -c|--characters -s|--spaces -w|--width= --help --version -#
examples:
  allow:
    - fold -sw 80 a.txt
    - fold -72
  refuse:
    - fold /etc/shadow
    - fold /home/user/.ssh/id_rsa
