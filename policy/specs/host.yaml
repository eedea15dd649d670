name: host
summary: Queries name servers
source: BIND 9.18.49, host(1)
syntax: exact
effect: network
needs: network
operands: host*
flags: {text: -4 -6 -a -A -d -l -n -r -s -T -U -w -v -V -c= -N= -R= -t= -W= -m=, port: -p=, beyond-reach: -C}
examples:
  refuse: [host example.com, host -t mx example.com]
