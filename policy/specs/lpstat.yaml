name: lpstat
summary: Shows printers and their jobs
source: CUPS 2.4.2, lpstat(1)
syntax: exact
effect: read
needs: local network
env: {unsafe: CUPS_* IPP_PORT}
operands: text*
flags:
  text: -E -H -R -W= -a -c -d -e -l -o -p -r -s -t -u -v
  connects: -h=
examples:
  allow: [lpstat -p -d, lpstat -t, lpstat -W completed -o office]
  refuse: [lpstat -h example.com -p]
