name: exit
summary: Ends the command with a status
source: GNU bash 5.2.15, help exit
syntax: none
effect: read
operands: text
examples:
  allow: [cd /srv || exit 1, exit]
  refuse: [command exit]
