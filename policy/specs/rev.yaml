name: rev
summary: Reverses each line
source: util-linux 2.38.1 option table
effect: read
operands: file*
flags:
  text: -V|--version -h|--help
examples:
  allow:
    - rev
    - rev a.txt
  refuse:
    - rev /etc/shadow
    - rev /home/user/.ssh/id_rsa
