name: pidstat
summary: Prints counters for each process
source: sysstat 12.6.1, usage text
syntax: exact
effect: read
needs: local processes
operands: text*
flags:
  text: -d -H -h -I -l -R -r -s -t -U -u -V -v -w -C -G -p -T --dec=? --human
  runs: -e
examples:
  allow: [pidstat 1 3, pidstat -dru -p 1 1 1]
  refuse: [pidstat 1 -e rm x, pidstat -U -e rm x]
