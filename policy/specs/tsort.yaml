name: tsort
summary: Sorts a graph topologically
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file
flags:
  text: -w --help --version
examples:
  allow:
    - tsort
    - tsort edges.txt
  refuse:
    - tsort /etc/shadow
    - tsort /home/user/.ssh/id_rsa
