name: nsenter
summary: Runs a command in another process's namespaces
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
input: commands
operands: command*
flags:
  text: >-
    -a|--all -t|--target= -m|--mount=? -u|--uts=? -i|--ipc=? -n|--net=? -p|--pid=? -C|--cgroup=? -U|--user=? -T|--time=?
    -S|--setuid= -G|--setgid= --preserve-credentials -r|--root=? -w|--wd=? -W|--wdns= -F|--no-fork -Z|--follow-context
    -h|--help -V|--version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [nsenter --help]
  refuse: [nsenter -t 1 -m ls, nsenter -t 1 -a sudo id, nsenter a --help]
