name: pkill
summary: Signals processes by name or attribute
source: procps-ng 4.0.2, --help
effect: write
operands: item
use: pgrep/select
flags:
  text: >-
    -e|--echo -q|--queue= -m|--mrelease -# -HUP|-SIGHUP -INT|-SIGINT -KILL|-SIGKILL|-kill|-sigkill -QUIT|-SIGQUIT
    -TERM|-SIGTERM -USR1|-SIGUSR1 -USR2|-SIGUSR2 -STOP|-SIGSTOP -CONT|-SIGCONT
when:
  - {flag: -#|--signal, value: 9 09 KILL SIGKILL kill sigkill, also: pkill -KILL}
  - {flag: -KILL, also: pkill -9 --signal KILL}
  - {flag: -#|--signal, value: 15 015 TERM SIGTERM term sigterm, also: pkill -TERM}
  - {flag: -TERM, also: pkill -15 --signal TERM}
  - {flag: --signal, value: 1 01 HUP SIGHUP hup sighup, also: pkill -HUP}
  - {flag: -HUP, also: pkill --signal HUP}
  - {flag: --help|--version, no_flag: -u -U -g -G -P -s -t -F, no_operand: '*', effect: read}
examples:
  allow: [pkill --help]
  refuse: [pkill nginx, pkill -9 -f app, pkill -HUP nginx, pkill a --help]
