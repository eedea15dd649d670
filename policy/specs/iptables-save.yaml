name: iptables-save
aliases: ip6tables-save iptables-nft-save iptables-legacy-save ip6tables-nft-save ip6tables-legacy-save
summary: Prints all packet filter rules
source: iptables 1.8.9, option table
effect: read
needs: network
env: {unsafe: XTABLES_LIBDIR IPTABLES_LIB_DIR IP6TABLES_LIB_DIR}
flags: {text: -c|--counters -d|--dump -t|--table= -V|--version, writes: -f|--file=, runs: -M|--modprobe=}
examples:
  allow: [iptables-save, ip6tables-save -c -t nat]
  refuse: [iptables-save -f out, iptables-save -M ./x]
