name: numactl
summary: Shows the NUMA layout, or runs a command under a NUMA policy
source: numactl 2.0.16, option table
syntax: getopt ordered
effect: run
operands: command*
flags:
  text: >-
    -s|--show -H|--hardware -a|--all -i|--interleave= -p|--preferred= -P|--preferred-many= -c|--cpubind=
    -N|--cpunodebind= -C|--physcpubind= -m|--membind= -l|--localalloc -b|--balancing -o|--offset= -L|--length=
    -t|--strict -M|--shmmode= -d|--dump -D|--dump-nodes -u|--huge -V|--verify
  writes: -S|--shm= -f|--file= -I|--shmid= -T|--touch
when:
  - {flag: -s|-H, no_operand: '*', effect: read}
examples:
  allow: [numactl -H, numactl --show]
  refuse: [numactl -N 0 rm x, numactl -f out -L 1m -H]
