name: which
summary: Finds programs on the PATH
source: Debian's which script (debianutils 5.7)
effect: read
operands: text*
flags:
  text: -a
examples:
  allow:
    - which python3
    - which -a git ssh
