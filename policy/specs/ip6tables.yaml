name: ip6tables
aliases: ip6tables-nft ip6tables-legacy
summary: Shows and changes IPv6 packet filter rules
source: iptables 1.8.9, option table
like: iptables
examples:
  allow: [ip6tables -S]
  refuse: [ip6tables -F]
