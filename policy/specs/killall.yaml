name: killall
summary: Signals processes by name
source: psmisc 23.6, option table
effect: write
operands: item*
flags:
  text: >-
    -e|--exact -I|--ignore-case -g|--process-group -y|--younger-than= -o|--older-than= -i|--interactive -l|--list
    -q|--quiet -r|--regexp -s|--signal= -u|--user= -v|--verbose -w|--wait -n|--ns= -Z|--context= -V|--version -#
    -HUP|-SIGHUP -INT|-SIGINT -KILL|-SIGKILL|-kill|-sigkill -QUIT|-SIGQUIT -TERM|-SIGTERM -USR1|-SIGUSR1 -USR2|-SIGUSR2
    -STOP|-SIGSTOP -CONT|-SIGCONT
when:
  - {flag: -#|-s, value: 9 09 KILL SIGKILL kill sigkill, also: killall -KILL}
  - {flag: -KILL, also: killall -9 -s KILL}
  - {flag: -#|-s, value: 15 015 TERM SIGTERM term sigterm, also: killall -TERM}
  - {flag: -TERM, also: killall -15 -s TERM}
  - {flag: -s, value: 1 01 HUP SIGHUP hup sighup, also: killall -HUP}
  - {flag: -HUP, also: killall -s HUP}
  - {flag: --version|--list, no_flag: -u, no_operand: '*', effect: read}
examples:
  allow: [killall --version]
  refuse: [killall nginx, killall -9 nginx, killall -u app, killall a --version]
