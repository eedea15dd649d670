name: lsfd
summary: Lists the open files of processes
source: util-linux 2.38.1 --help
effect: read
needs: local processes
flags:
  text: >-
    -l|--threads -J|--json -n|--noheadings -o|--output= -r|--raw -u|--notruncate -p|--pid= -Q|--filter= -C|--counter=
    --dump-counters --summary=? -h|--help -V|--version
examples:
  allow: [lsfd -p 1, "lsfd -Q 'FD > 2' -J"]
