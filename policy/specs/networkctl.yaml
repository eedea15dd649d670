name: networkctl
summary: Shows and controls systemd-networkd's links
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/common
  flags: {text: --no-legend -a|--all -s|--stats -l|--full -n|--lines= --json=}
commands:
  list status lldp: {effect: read, operands: item*}
  label: {effect: read}
  delete up down renew forcerenew reconfigure reload: {effect: write, operands: item*}
examples:
  allow: [networkctl, networkctl status eth0 --no-pager]
  refuse: [networkctl down eth0, networkctl reload]
