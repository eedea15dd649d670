name: ip
summary: Shows and changes addresses, routes and network devices
source: iproute2 6.1.0, help texts and ip(8); the object table in ip.c
syntax: words
needs: local
env: {unsafe: IP_LIB_DIR}
# An abbreviation means the first name that it fits, in ip's own order: `-b` is `-batch`, and `link s` is `link set`.
flags:
  text: >-
    -V[ersion] -he[lp]|--help -s[tats]|-statistics|--stats -d[etails]|--details -r[esolve]
    -h[uman]|-human-readable|--human -iec -j[son]|--json -p[retty]|--pretty -f[amily]= -4 -6 -0 -B -M -l[oops]=
    -br[ief]|--brief -o[neline]|--oneline -t[imestamp] -ts[hort] -rc[vbuf]= -n[etns]= -N[umeric] -a[ll] -echo -force
    -c[olor]|--color -c=never -c=always -c=auto
    -color=never -color=always -color=auto --color=never --color=always --color=auto
  opaque: -b[atch]|--b[atch]=
when:
  - {flag: -V|-help, effect: read}
commands:
  help: {effect: read}
  a[ddress]:
    effect: read
    commands:
      s[how]|l[ist]|ls|lst: {effect: read, operands: text*}
      help: {effect: read}
      a[dd] c[hange] r[eplace] d[elete] f[lush] restore: {effect: write}
  r[oute]:
    effect: read
    commands:
      s[how]|l[ist]|ls|lst g[et]: {effect: read, operands: text*}
      help: {effect: read}
      a[dd] c[hange] r[eplace] append prepend d[elete] f[lush] restore: {effect: write}
  l[ink]:
    effect: read
    commands:
      sh[ow]|l[ist]|ls|lst afstats xstats: {effect: read, operands: text*}
      help: {effect: read, operands: text}
      a[dd] s[et]|change replace d[elete] property: {effect: write}
  n[eighbor]|neighbour:
    effect: read
    commands:
      s[how]|l[ist]|ls|lst get: {effect: read, operands: text*}
      help: {effect: read}
      a[dd] c[hange] r[eplace] d[elete] f[lush]: {effect: write}
  ru[le]:
    effect: read
    commands:
      s[how]|l[ist]|ls|lst: {effect: read, operands: text*}
      help: {effect: read}
      a[dd] d[elete] f[lush] restore: {effect: write}
  netc[onf]:
    effect: read
    commands:
      s[how]|list|lst help: {effect: read, operands: text*}
  m[address]:
    effect: read
    commands:
      s[how]|l[ist]|lst: {effect: read, operands: text*}
      help: {effect: read}
      a[dd] d[elete]: {effect: write}
  addrl[abel] mr[oute] mru[le] nt[able] nex[thop] t[unnel]|tunl tunt[ap]|tap token tcp_metrics|tcpmetrics:
    effect: read
    commands:
      sh[ow]|list|lst: {effect: read, operands: text*}
      help: {effect: read}
      add change replace delete|del flush set: {effect: write}
  net[ns]:
    effect: read
    commands:
      l[ist]|ls|show list-id identify pids monitor help: {effect: read, operands: text*}
      add attach set d[elete]: {effect: write, operands: item text*}
      e[xec]:
        effect: run
        syntax: none
        operands: item command*
        when:
          - {flag: -all, operands: command*}
  v[rf]:
    effect: read
    commands:
      show identify pids help: {effect: read, operands: text}
      e[xec]: {effect: run, syntax: none, operands: item command*}
  mo[nitor]:
    effect: read
    operands: text*
    when:
      - {operand: f*, adds: opaque, why: reads events from a file}
  st[ats] fou:
    effect: read
    commands:
      show help: {effect: read, operands: text*}
      add del set: {effect: write}
  mptcp:
    commands:
      endpoint limits:
        effect: read
        commands:
          show: {effect: read, operands: text*}
          add change delete flush set: {effect: write}
      help monitor: {effect: read}
  x[frm]:
    commands:
      help: {effect: read}
      s[tate]:
        effect: credentials
        commands:
          list|show get: {effect: credentials}
          count: {effect: read}
          add update delete deleteall flush: {effect: write}
      p[olicy]:
        effect: read
        commands:
          list|show get count: {effect: read, operands: text*}
          add update delete deleteall flush set: {effect: write}
      monitor: {effect: credentials}
examples:
  allow:
    - ip a
    - ip r
    - ip -s link
    - ip -br -c addr
    - ip -4 addr show dev eth0
    - ip a s eth0
    - ip route get 10.0.0.1
    - ip route show table all
    - ip -d link show type vxlan
    - ip neigh
    - ip rule list
    - ip netns list
    - ip -n blue -j a
    - ip xfrm policy
    - ip -V
    - ip stats show dev eth0 group link
    - ip netns help
    - ip link help vlan
    - ip mptcp endpoint show
    - ip m s dev eth0
    - ip tun show
  refuse:
    - ip link set eth0 down
    - ip l s eth0 down
    - ip a a 10.0.0.1/8 dev eth0
    - ip a f dev eth0
    - ip r d default
    - ip n f all
    - ip -b cmds
    - ip -batch cmds a
    - ip -V -b cmds
    - ip netns exec blue rm x
    - ip net e blue sh
    - ip vrf exec red sh
    - ip xfrm state
    - ip x s
    - ip -l a link set eth0 down
    - ip monitor file /etc/shadow
    - ip stats set dev eth0 l3_stats on
    - ip mptcp endpoint flush
    - ip m a 01:00:5e:00:00:01 dev eth0
