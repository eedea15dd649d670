name: timedatectl
summary: Shows and sets the clock and time zone
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/common systemctl/remote
  flags: {text: --adjust-system-clock --monitor -p|--property= -a|--all --value}
commands:
  status show list-timezones timesync-status show-timesync: {effect: read}
  set-time set-timezone set-local-rtc set-ntp: {effect: write}
examples:
  allow: [timedatectl, timedatectl show -p NTPSynchronized --value]
  refuse: [timedatectl set-ntp false, timedatectl -H web-1]
