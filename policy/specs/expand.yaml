name: expand
summary: Turns tabs into spaces
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: -i|--initial -t|--tabs= --help --version -#
examples:
  allow:
    - expand a.txt
    - expand -t 4 a.txt
  refuse:
    - expand /etc/shadow
    - expand /home/user/.ssh/id_rsa
