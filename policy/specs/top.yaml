name: top
summary: Shows the busiest processes
source: procps-ng 4.0.2, option table
# Outside batch mode it takes keys, which can kill processes.
effect: run
needs: local processes
operands: text
flags:
  text: >-
    -A|--apply-defaults -b|--batch-mode -c|--cmdline-toggle -d|--delay= -E|--scale-summary-mem= -e|--scale-task-mem=
    -H|--threads-show -i|--idle-toggle -n|--iterations= -O|--list-fields -o|--sort-override= -p|--pid=
    -S|--accum-time-toggle -s|--secure-mode -U|--filter-any-user= -u|--filter-only-euser= -w|--width=?
    -1|--single-cpu-toggle -h|--help -V|--version
when:
  - {flag: -b|-O|-h|-V, effect: read}
  - {argument: '*ENVIRON*', adds: reveals, why: prints the environment of processes}
examples:
  allow: [top -bn1, top -b -n 1 -o %MEM -w 200, top -H -b -n1 -p 1]
  refuse: [top, top -n 1, top -u -b]
