name: unshare
summary: Runs a command in new namespaces
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
input: commands
operands: command*
flags:
  text: >-
    -m!|--mount=? -u!|--uts=? -i!|--ipc=? -n!|--net=? -p!|--pid=? -U!|--user=? -C!|--cgroup=? -T!|--time=? -f|--fork
    --map-user= --map-group= -r|--map-root-user -c|--map-current-user --map-auto --map-users= --map-groups=
    --kill-child=? --mount-proc=? --propagation= --setgroups= --keep-caps -R|--root= -S|--setuid= -G|--setgid=
    --monotonic= --boottime= -h|--help -V|--version
  chdir: -w|--wd=
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [unshare --help]
  refuse: [unshare -r ls, unshare -rn sudo id, unshare a --help]
