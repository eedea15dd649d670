name: hostid
summary: Prints the number of this host
source: GNU coreutils 9.1 --help
effect: read
needs: local  # name service daemons
local: true
flags: {text: --help --version}
examples:
  allow: [hostid]
