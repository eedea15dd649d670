name: lsipc
summary: Lists System V IPC objects and limits
source: util-linux 2.38.1, option table
effect: read
flags:
  text: >-
    -b|--bytes -c|--creator -e|--export -g|--global -i|--id= -J|--json -l|--list -n|--newline --noheadings --notruncate
    -P|--numeric-perms -o|--output= -q|--queues -r|--raw -s|--semaphores -m|--shmems -t|--time --time-format= -y|--shell
    -h|--help -V|--version
examples:
  allow: [lsipc -m]
  refuse: [lsipc --unknown]
