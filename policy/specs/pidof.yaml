name: pidof
summary: Prints the IDs of a program's processes
source: sysvinit-utils in Debian 12, -h
effect: read
needs: processes
operands: item*
flags: {text: -c -d= -h -n -o= -q -s -x -z}
examples:
  allow: [pidof nginx, pidof -s -x backup.sh]
  refuse: [pidof --unknown]
