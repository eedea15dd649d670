name: top
summary: Shows the busiest processes
source: procps-ng 4.0.2, option table; the usual flags of macOS
# Its keys can kill processes, but it takes them only from a terminal: with any other stdin it needs -b.
effect: read
needs: local processes scratch
operands: text
flags:
  text: >-
    -A|--apply-defaults -b|--batch-mode -c|--cmdline-toggle -d|--delay= -E|--scale-summary-mem= -e|--scale-task-mem=
    -H|--threads-show -i|--idle-toggle -n|--iterations= -O|--list-fields -o|--sort-override=- -p|--pid=
    -S|--accum-time-toggle -s|--secure-mode -U|--filter-any-user= -u|--filter-only-euser= -w|--width=?
    -1|--single-cpu-toggle -l= -h|--help -V|--version
when:
  - {argument: '*ENVIRON*', adds: reveals, why: prints the environment of processes}
examples:
  allow: [top, top -bn1, top -b -n 1 -o %MEM -w 200, top -H -b -n1 -p 1, top -b -n 1 -o -RES, top -l 1]
  refuse: [top -b -o ENVIRON]
