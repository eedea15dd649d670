name: reboot
summary: Restarts the machine
source: systemd 252, halt(8)
effect: write
flags: {text: --halt -p|--poweroff --reboot -f|--force -w|--wtmp-only -d|--no-wtmp -n|--no-sync --no-wall --help}
examples:
  refuse: [reboot, reboot -f]
