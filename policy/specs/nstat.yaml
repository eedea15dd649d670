name: nstat
summary: Prints network counters
source: iproute2 6.1.0, nstat(8) and option table
# Without -s it saves the counters in /tmp, as the baseline of its next run.
effect: read
needs: local
env: {unsafe: NSTAT_HISTORY PROC_ROOT PROC_NET_*}
operands: text*
flags:
  text: -a|--ignore -j|--json -s|--noupdate -p|--pretty -t|--interval= -z|--zeros -h|--help -V|--version
  writes: -r|--reset -n|--nooutput -d|--scan=
examples:
  allow: [nstat -az, nstat -asz TcpRetransSegs]
  refuse: [nstat -r, nstat -d 1]
