name: ipcs
summary: Lists System V IPC objects
source: util-linux 2.38.1, option table
effect: read
flags:
  text: >-
    -i|--id= -q|--queues -m|--shmems -s|--semaphores -a|--all -t|--time -p|--pid -c|--creator -l|--limits -u|--summary
    --human -b|--bytes -h|--help -V|--version
examples:
  allow: [ipcs -a, ipcs -m -i 3]
  refuse: [ipcs --unknown]
