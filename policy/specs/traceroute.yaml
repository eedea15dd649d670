name: traceroute
aliases: traceroute6
summary: Prints the route to a host
source: traceroute 2.1.2, traceroute(1)
syntax: exact
effect: network
needs: network
operands: host text
flags:
  text: >-
    -4 -6 -d -F -I -T -U -n -r -e -A -V -D -f= -i= -m= -p= -s= -q= -t= -l= -w= -z= --sport= --mtu --back
  beyond-reach: -N= -P= -M= -O=
  connects: -g|--gateway=
examples:
  refuse: [traceroute -n example.com]
