name: traceroute
aliases: traceroute6
summary: Prints the route to a host
source: traceroute 2.1.2, traceroute(1)
syntax: exact
effect: network
needs: network
operands: item text
flags:
  text: >-
    -4 -6 -d -F -I -T -U -n -r -e -A -V -D -f= -i= -m= -p= -s= -q= -N= -t= -l= -w= -z= -P= -M= -O= --sport= --mtu --back
  connects: -g|--gateway=
examples:
  refuse: [traceroute -n example.com]
