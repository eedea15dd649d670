name: lslocks
summary: Lists file locks
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
needs: processes
flags:
  text: >-
    -b|--bytes -J|--json -p|--pid= -o|--output= --output-all -u|--notruncate -n|--noheadings -r|--raw
    -i|--noinaccessible -Q|--filter= -H|--list-columns -h|--help -V|--version
examples:
  allow: [lslocks -p 1]
  refuse: [lslocks --unknown]
