name: pkill
summary: Signals processes by name or attribute
source: procps-ng 4.0.2, --help
effect: write
operands: item
use: pgrep/select
flags: {text: -e|--echo -q|--queue= -m|--mrelease -# -HUP -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT}
examples:
  refuse: [pkill nginx, pkill -9 -f app, pkill -HUP nginx]
