name: atq
summary: Lists the jobs that wait to be run by at
source: at 3.2.5, at(1)
syntax: exact
effect: read
needs: local  # name service daemons
local: true
flags: {text: -V -q= -o=}
examples:
  allow: [atq, atq -q a]
