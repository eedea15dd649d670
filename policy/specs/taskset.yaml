name: taskset
summary: Runs a command on given processors, or shows a process's
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: read
operands: text command*
flags: {text: -a|--all-tasks -p|--pid -c|--cpu-list -h|--help -V|--version}
when:
  - {flag: -p, operands: text writes}
examples:
  allow: [taskset -cp 1, taskset -c 0 ls]
  refuse: [taskset -p 3 1, taskset 1 rm x]
