name: arp
summary: Shows and changes the ARP cache
source: net-tools 2.10, option table
effect: read
needs: network
operands: item
flags:
  text: >-
    -a|--all -e -n|--numeric -N|--symbolic -v|--verbose -A|-p|--protocol= -H|-t|--hw-type= -i|--device= -D|--use-device
    -h|--help -V|--version
  writes: -d|--delete -s|--set -f|--file
when:
  - {operand: '*[!0-9.]*', adds: connects, why: looks up a host name}
examples:
  allow: [arp -an, arp -n 10.0.0.1]
  refuse: [arp -d 10.0.0.1, arp -f, arp example.com]
