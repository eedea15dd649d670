name: nslookup
summary: Queries name servers
source: BIND 9.18.49, nslookup(1)
syntax: go
effect: network
input: commands
needs: network
operands: host*
flags: {text: '-type|-querytype|-query|-q=? -timeout=? -retry=? -debug -vc', port: '-port=?'}
examples:
  refuse: [nslookup example.com, nslookup -type=mx example.com 10.0.0.1]
