name: csh
aliases: tcsh
summary: The C shell. A script is searched for what must be denied, and is never a read
source: tcsh 6.24.07, tcsh(1)
syntax: exact ordered
effect: run
local: true
input: script
operands: file text*
flags: {text: -c -d -e -f -F -i -l -m -n -q -v -V -x -X}
when:
  - {flag: -c, operands: script text*, adds: opaque, why: takes a script that this shell may read differently from bash}
examples:
  refuse: [csh -c ls, echo ls | csh]
