name: ifconfig
summary: Shows and changes network interfaces
source: net-tools 2.10, ifconfig(8)
syntax: words ordered
effect: read
needs: network
operands: item writes*
flags: {text: -a -s -v -V|--version}
examples:
  allow: [ifconfig, ifconfig -a, ifconfig eth0]
  refuse: [ifconfig eth0 down, ifconfig eth0 10.0.0.1, ifconfig eth0 -arp, ifconfig e*]
