name: flock
summary: Runs a command while it holds a lock file
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
local: true
operands: name command*
flags:
  text: >-
    -s|--shared -x|-e|--exclusive -u|--unlock -n|--nonblock|--nb -w|--timeout|--wait= -E|--conflict-exit-code= -o|--close
    -F|--no-fork --verbose -h|--help -V|--version
when:
  - {operand: -c --command, operands: name text sh-script}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [flock --help]
  refuse: [flock lock ls, "flock lock -c 'sudo id'", flock a --help]
