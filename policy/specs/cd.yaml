name: cd
summary: Changes the working folder
source: GNU bash 5.2.15, help cd
syntax: exact ordered
effect: read
operands: name
flags:
  text: -L
  opaque: -P -e -@
when:
  - {operand: "-", adds: opaque, why: goes to a folder that is not known in advance}
examples:
  allow: [cd /var/log && cat syslog, cd ~/.ssh && ls, cd]
  refuse: [cd ~/.ssh && cat config, cd /etc; cat shadow, cd - && ls, cd && grep -r key]
