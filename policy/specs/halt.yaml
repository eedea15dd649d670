name: halt
summary: Stops the machine
source: systemd 252, halt(8)
like: reboot
examples:
  refuse: [halt]
