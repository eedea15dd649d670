name: hostname
summary: Prints or sets the host's name
source: Debian hostname 3.23, option table
effect: read
needs: network
flags:
  text: >-
    -a|--alias -A|--all-fqdns -d|--domain -f|--fqdn|--long -i|--ip-address -I|--all-ip-addresses -s|--short
    -y|--yp|--nis -h|--help -V|--version
  writes: -b|--boot -F|--file=
when:
  - {operand: '*', effect: write, operands: text}
examples:
  allow: [hostname, hostname -f, hostname -I]
  refuse: [hostname web-1, hostname -F name.txt, hostname --fi name.txt, hostname -y corp, hostname -b]
