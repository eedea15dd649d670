name: bridge
summary: Shows and changes bridge ports and tables
source: iproute2 6.1.0, help texts
syntax: words
needs: local
flags:
  text: >-
    -V[ersion] -s[tats]|-statistics -d[etails] -o[neline] -t[imestamp] -n[etns]= -c|-compressvlans -color -p[retty]
    -j[son]
  opaque: -b[atch]=
commands:
  l[ink] f[db] m[db] v[lan]:
    effect: read
    commands:
      sh[ow]|list get: {effect: read, operands: text*}
      add append replace delete|del set flush: {effect: write}
  mo[nitor]: {like: ip monitor}
examples:
  allow: [bridge link, bridge fdb show dev vxlan0, bridge -j vlan show]
  refuse:
    - bridge link s dev eth0 learning off
    - bridge fdb flush dev br0
    - bridge -b cmds
    - bridge monitor file /etc/shadow
