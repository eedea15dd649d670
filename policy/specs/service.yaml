name: service
summary: Controls a system service
source: Debian's init-system-helpers 1.65.2, the script
syntax: words
effect: write
needs: local processes
operands: item text*
flags: {text: --status-all -h|--help -V|--version}
when:
  - {operand: status, no_flag: --status-all, effect: read, operands: item text}
  - {flag: --status-all|-h|-V, no_operand: '*', effect: read}
  - {operand: '*[!A-Za-z0-9@._-]*', adds: opaque, why: may name a program outside /etc/init.d}
  - operand: halt reboot killall killprocs sendsigs single rc rc[S.]* functions umount* *.sh
    adds: opaque
    why: is a script that may ignore its argument
examples:
  allow: [service nginx status, service --status-all]
  refuse:
    - service nginx restart
    - service nginx restart status
    - service nginx
    - service ../../tmp/x status
    - service halt status
    - service status --full-restart
