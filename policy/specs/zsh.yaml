name: zsh
aliases: ksh mksh
summary: Other Bourne-style shells. A script is searched for what must be denied, and is never a read
source: the invocation options of POSIX sh, which they share
syntax: exact ordered
effect: run
local: true
input: script
operands: file text*
flags: {text: -c -e -u -x -v -n -l -i -f -o= --version}
when:
  - {flag: -c, operands: script text*, adds: opaque, why: takes a script that this shell may read differently from bash}
  - {flag: --version, no_operand: '*', effect: read}
examples:
  allow: [zsh --version]
  refuse: [zsh -c ls, ksh run.sh, echo ls | zsh, zsh a --version]
