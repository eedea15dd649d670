name: vmstat
summary: Prints memory, disk and CPU counters
source: procps-ng 4.0.2, option table
effect: read
operands: text text
flags:
  text: >-
    -a|--active -f|--forks -m|--slabs -n|--one-header -s|--stats -d|--disk -D|--disk-sum -p|--partition= -S|--unit=
    -w|--wide -t|--timestamp -y|--no-first -h|--help -V|--version
examples:
  allow: [vmstat 1 5, vmstat -s -S M]
  refuse: [vmstat --unknown]
