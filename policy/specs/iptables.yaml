name: iptables
aliases: iptables-nft iptables-legacy
summary: Shows and changes IPv4 packet filter rules
source: iptables 1.8.9, option table
syntax: exact
effect: write
needs: network
caches: /run/xtables.lock
env: {unsafe: XTABLES_LIBDIR IPTABLES_LIB_DIR IP6TABLES_LIB_DIR XTABLES_LOCKFILE}
# An optional value may also be the next word, which is then read here as an operand.
operands: text*
flags:
  text: >-
    -L|--list=? -S|--list-rules=? -t|--table= -n|--numeric -v|--verbose -x|--exact --line-numbers|--line-number|--line
    -w|--wait=? -W|--wait-interval=? -4|--ipv4 -6|--ipv6 -V|--version -A|--append= -D|--delete= -C|--check= -I|--insert=
    -R|--replace= -F|--flush=? -Z|--zero=? -N|--new-chain= -X|--delete-chain=? -E|--rename-chain= -P|--policy=
    -s|--source|--src= -d|--destination|--dst= -p|--protocol= -i|--in-interface= -o|--out-interface= -j|--jump=
    -g|--goto= -m|--match= -f|--fragments -c|--set-counters= -h|--help --dport|--destination-port=
    --sport|--source-port= --dports|--destination-ports= --sports|--source-ports= --ports= --state= --ctstate= --syn
    --tcp-flags== --icmp-type= --icmpv6-type= --comment= --mark= --set-mark= --match-set== --src-type= --dst-type=
    --src-range= --dst-range= --mac-source= --uid-owner= --limit= --limit-burst= --log-level= --log-prefix=
    --reject-with= --to= --to-destination= --to-source= --to-ports= --random --random-fully
  runs: -M|--modprobe=
when:
  - {flag: -L|-S|-V, no_flag: -A -D -C -I -R -F -Z -N -X -E -P -s -d -p -j -g -m, effect: read}
  - {flag: -C, no_flag: -A -D -I -R -F -Z -N -X -E -P, effect: read}
  - {flag: -h, no_flag: -A -D -I -R -F -Z -N -X -E -P, no_operand: '*', effect: read}
examples:
  allow:
    - iptables -L -n -v --line-numbers
    - iptables -t nat -nvL KUBE-SERVICES
    - iptables -w 5 -S
    - iptables --version
    - iptables -C INPUT -p tcp --dport 22 -j ACCEPT
    - iptables --help
  refuse:
    - iptables -F
    - iptables -L -Z
    - iptables -L --ze
    - iptables -A INPUT -j DROP
    - iptables -N -L
    - iptables -L --modprobe=./x
    - iptables -C INPUT -F
    - iptables -A INPUT -m comment --comment -C
