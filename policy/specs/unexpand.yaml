name: unexpand
summary: Turns spaces into tabs
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: -a|--all -t|--tabs= --first-only --help --version -#
examples:
  allow:
    - unexpand a.txt
    - unexpand -a -t 4 a.txt
  refuse:
    - unexpand /etc/shadow
    - unexpand /home/user/.ssh/id_rsa
