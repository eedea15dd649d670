name: ss
summary: Lists sockets
source: iproute2 6.1.0, --help and option table
effect: read
needs: local processes
env: {unsafe: PROC_ROOT PROC_NET_* PROC_SLABINFO TCPDIAG_FILE}
operands: text*
flags:
  text: >-
    -n|--numeric -r|--resolve -o|--options -e|--extended -m|--memory -i|--info -p|--processes -T|--threads -b|--bpf
    -E|--events -d|--dccp -t|--tcp -S|--sctp -u|--udp -w|--raw -x|--unix --tipc --vsock -a|--all -l|--listening
    -4|--ipv4 -6|--ipv6 -0|--packet -f|--family= -A|--query|--socket= -s|--summary -Z|--context -z|--contexts -N|--net=
    --tipcinfo --tos --cgroup -H|--no-header --xdp -M|--mptcp -O|--oneline --inet-sockopt -h|--help -V|-v|--version
  writes: -K|--kill -D|--diag=
  opaque: -F|--filter=
when:
  - {operand: '*.[a-zA-Z]*', adds: connects, why: may look up a host name}
examples:
  allow: [ss -tulpn, ss -s, "ss -tan state established '( dport = :443 )'", ss -ti dst 10.0.0.1]
  refuse: [ss -K dst 10.0.0.1, ss -tK, ss --ki, ss -D out, ss -F /etc/shadow, ss dst example.com]
