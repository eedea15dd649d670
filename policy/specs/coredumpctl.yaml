name: coredumpctl
summary: Lists and retrieves core dumps
source: systemd 252, --help and option table
effect: read
global:
  use: systemctl/common
  flags:
    text: --no-legend -F|--field= -1 -n= -r|--reverse -S|--since= -U|--until= -q|--quiet --json= --all
    name: -D|--directory= --root=
    file: --file=
    writes: -o|--output=
    runs: --debugger= -A|--debugger-arguments=
    opaque: --image=
  when:
    - {flag: -F, value: COREDUMP COREDUMP_ENVIRON, adds: reveals, why: prints the memory or environment of a process}
commands:
  list info: {effect: read, operands: item*}
  dump: {effect: credentials, operands: item*}
  debug|gdb: {effect: run, operands: item*}
examples:
  allow: [coredumpctl, coredumpctl list --since today, coredumpctl info -1]
  refuse: [coredumpctl dump 1, coredumpctl debug, coredumpctl -F COREDUMP_ENVIRON, coredumpctl info -o out]
