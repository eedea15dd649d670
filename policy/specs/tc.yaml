name: tc
summary: Shows and changes traffic control
source: iproute2 6.1.0, help texts
syntax: words
needs: local
env: {unsafe: TC_LIB_DIR}
flags:
  text: >-
    -V[ersion] -s[tats]|-statistics -d[etails] -r[aw] -o[neline] -j[son] -p[retty] -color -n[etns]= -N[umeric]
    -nm|-names -br[ief] -iec -force
  file: -cf|-conf=
  opaque: -b[atch]=
commands:
  q[disc] c[lass] f[ilter] chain:
    effect: read
    commands:
      s[how]|list|ls: {effect: read, operands: text*}
      add change replace link delete|del: {effect: write}
  exec: {effect: run}
examples:
  allow: [tc qdisc, tc -s qdisc show dev eth0, tc filter show dev eth0 ingress]
  refuse: [tc qdisc add dev eth0 root netem loss 100, tc qdisc l dev eth0 root, tc -b cmds, tc exec bpf import x run sh]
