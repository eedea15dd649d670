name: watch
summary: Runs a command again and again
source: procps-ng 4.0.2, watch --help
syntax: getopt ordered
effect: read
operands: sh-script*
flags:
  text: >-
    -b|--beep -c|--color -d|--differences=? -e|--errexit -g|--chgexit -q|--equexit= -n|--interval= -p|--precise
    -t|--no-title -w|--no-wrap -x|--exec -h|--help -v|--version
when:
  - {flag: -x, operands: command*}
examples:
  allow: [watch -n 5 kubectl get pods, "watch 'df -h | grep /var'", watch -x ls -l]
  refuse: [watch rm x, "watch ls ';' rm x", "watch 'echo $(id)'", watch ls *]
