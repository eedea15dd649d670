name: loginctl
summary: Shows and controls login sessions
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/common systemctl/remote
  flags:
    text: -p|--property= -P= -a|--all --value -l|--full --no-legend --kill-whom= -s|--signal= -n|--lines= -o|--output=
commands:
  list-sessions list-users list-seats: {effect: read}
  session-status show-session user-status show-user seat-status show-seat: {effect: read, operands: item*}
  activate lock-session unlock-session lock-sessions unlock-sessions terminate-session kill-session:
    effect: write
    operands: item*
  enable-linger disable-linger terminate-user kill-user attach flush-devices terminate-seat:
    effect: write
    operands: item*
examples:
  allow: [loginctl, loginctl show-user root -p Linger]
  refuse: [loginctl terminate-user app, loginctl enable-linger]
