name: poweroff
summary: Turns the machine off
source: systemd 252, halt(8)
like: reboot
examples:
  refuse: [poweroff]
