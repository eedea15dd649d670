name: kill
summary: Sends a signal to processes
source: GNU bash 5.2.15, help kill
syntax: words ordered
effect: write
operands: item*
flags:
  text: >-
    -l -L -s|--signal= -n= -# -- -HUP|-SIGHUP -INT|-SIGINT -KILL|-SIGKILL|-kill|-sigkill|-Kill|-sKILL|-sSIGKILL|-s9|-n9|--signal=KILL|--signal=SIGKILL|--signal=9 -QUIT|-SIGQUIT -TERM|-SIGTERM
    -USR1|-SIGUSR1 -USR2|-SIGUSR2 -STOP|-SIGSTOP -CONT|-SIGCONT --help
when:
  - {flag: -l|-L, no_flag: "-s -n -# -HUP -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT", effect: read}
  - {flag: -#|-s|-n, value: 9 09 KILL SIGKILL kill sigkill, also: kill -KILL}
  - {flag: -KILL, also: kill -9 -s KILL}
  - {flag: -#|-s|-n, value: 15 015 TERM SIGTERM term sigterm, also: kill -TERM}
  - {flag: -TERM, also: kill -15 -s TERM}
  - {flag: -s|-n, value: 1 01 HUP SIGHUP hup sighup, also: kill -HUP}
  - {flag: -HUP, also: kill -s HUP}
  - flag: --help
    no_flag: "-s -n -# -- -HUP -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT"
    no_operand: '*'
    effect: read
  # A job can only be one that the same script started.
  - {operand: '%*', no_operand: '[!%]*', local: true}
examples:
  allow: [kill -l, kill -l 9, kill --help]
  refuse: [kill 1, kill -9 1 -l, kill -9 -l 1, kill 1 --help, kill --help -1]
