name: ionice
summary: Runs a command at another I/O priority
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: read
operands: command*
flags:
  text: -c|--class= -n|--classdata= -t|--ignore -p|--pid= -P|--pgid= -u|--uid= -h|--help -V|--version
when:
  - {flag: -p|-P|-u, operands: text*}
  - {flag: -p|-P|-u -c|-n, effect: write}
examples:
  allow: [ionice -c 3 du -sh /var/log, ionice -p 1]
  refuse: [ionice -c 3 -p 1, ionice -c 3 rm x]
