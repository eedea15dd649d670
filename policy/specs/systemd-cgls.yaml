name: systemd-cgls
summary: Prints control groups as a tree
source: systemd 252, option table
effect: read
needs: local
operands: name*
use: systemctl/common
flags: {text: '-a|--all -l|--full -k -u|--unit=? --user-unit=? --xattr= --cgroup-id= -M|--machine='}
examples:
  allow: [systemd-cgls --no-pager, systemd-cgls -u kubelet.service]
  refuse: [systemd-cgls --unknown]
