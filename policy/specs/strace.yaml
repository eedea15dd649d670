name: strace
summary: Runs a command and traces its system calls
source: strace 6.1, -h (the common options)
syntax: getopt ordered
effect: run
local: true
operands: command*
flags:
  text: >-
    -c|--summary-only -C|--summary -f|--follow-forks -i -k -q -r -t -T -v|--no-abbrev -w -x -y -z -Z -e= --trace=
    -p|--attach= -P|--trace-path= -s|--string-limit= -S|--summary-sort-by= -a= -u|--user= -h|--help -V|--version
  runs: -o|--output= -E|--env=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {flag: -p, local: false}
examples:
  allow: [strace --help]
  refuse: [strace ls, strace -f sudo id, strace -p 1, strace a --help]
