name: resolvectl
summary: Queries and configures systemd-resolved
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/common
  flags:
    text: >-
      -4 -6 -t|--type= -c|--class= --legend= -i|--interface= -p|--protocol= --cname= --validate= --synthesize= --cache=
      --zone= --trust-anchor= --network= --service-address= --service-txt= --raw=? --search= --json=
commands:
  status: {effect: read, operands: item*}
  statistics monitor: {effect: read}
  log-level: {effect: read, use: systemctl/setting}
  dns domain default-route llmnr mdns dnsovertls dnssec nta: {effect: read, operands: item writes*}
  query service openpgp tlsa: {effect: network, operands: item*}
  reset-statistics flush-caches reset-server-features revert: {effect: write}
examples:
  allow: [resolvectl, resolvectl status eth0, resolvectl dns, resolvectl dns eth0]
  refuse:
    - resolvectl dns eth0 10.0.0.1
    - resolvectl -i eth0 dns eth0 10.0.0.1
    - resolvectl query example.com
    - resolvectl flush-caches
