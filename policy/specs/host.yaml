name: host
summary: Queries name servers
source: BIND 9.18.49, host(1)
syntax: exact
effect: network
needs: network
operands: item*
flags: {text: -4 -6 -a -A -C -d -l -n -r -s -T -U -w -v -V -c= -N= -p= -R= -t= -W= -m=}
examples:
  refuse: [host example.com, host -t mx example.com]
