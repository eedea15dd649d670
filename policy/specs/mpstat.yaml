name: mpstat
summary: Prints counters for each CPU
source: sysstat 12.6.1, usage text
syntax: exact
effect: read
operands: text*
flags: {text: '-A -n -T -u -V -I -N -o -P --dec=?'}
examples:
  allow: [mpstat -P ALL 1 3]
  refuse: [mpstat --unknown]
