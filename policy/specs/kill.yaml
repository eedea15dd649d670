name: kill
summary: Sends a signal to processes
source: GNU bash 5.2.15, help kill
syntax: words ordered
effect: write
operands: item*
flags: {text: "-l -L -s= -n= -# -- -HUP -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT"}
when:
  - {flag: -l|-L, no_flag: "-s -n -# -HUP -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT", effect: read}
examples:
  allow: [kill -l, kill -l 9]
  refuse: [kill 1, kill -9 1 -l, kill -9 -l 1]
