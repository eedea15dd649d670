name: hostnamectl
summary: Shows and sets the host's name and description
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/remote
  flags: {text: -h|--help --version --transient --static --pretty --json=}
commands:
  status: {effect: read}
  hostname icon-name chassis deployment location: {effect: read, use: systemctl/setting}
  set-hostname set-icon-name set-chassis set-deployment set-location: {effect: write}
examples:
  allow: [hostnamectl, hostnamectl --static hostname]
  refuse: [hostnamectl hostname web-1, "hostnamectl hostname ''", hostnamectl set-hostname web-1]
