name: systemctl
summary: Controls systemd and its units
source: systemd 252, --help and option table; whoami from the verb table of a later release
effect: read
needs: local
env:
  uses: XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS DBUS_SYSTEM_BUS_ADDRESS
  safe: SYSTEMD_COLORS SYSTEMD_URLIFY
  unsafe: SYSTEMD_PAGER SYSTEMD_LESS SYSTEMD_EDITOR SYSTEMD_UNIT_PATH
groups:
  common: {flags: {text: -h|--help --version --no-pager}}
  # Both start a helper program to reach the other bus.
  remote: {flags: {text: --no-ask-password, connects: -H|--host=, opaque: -M|--machine=}}
  help:
    when:
      - {flag: -h|--version, no_operand: '*', effect: read}
  setting:
    when:
      - {operand: '*', effect: write, operands: text*}
global:
  use: common remote
  flags:
    text: >-
      -t|--type= -p|--property= -a|--all --reverse --after --before --show-types --failed -l|--full --job-mode= --fail
      --irreversible --ignore-dependencies -i|--ignore-inhibitors --check-inhibitors= --value --user --system --global
      --wait --no-block --legend= --no-legend --no-wall --dry-run -q|--quiet -f|--force --no-reload --kill-whom=
      -s|--signal= --runtime -n|--lines= -o|--output= --plain --state= -r|--recursive --with-dependencies --preset-mode=
      --now --message= -T|--show-transaction --what= --timestamp= --read-only --mkdir
    writes: --firmware-setup --boot-loader-menu= --boot-loader-entry= --reboot-argument= --marked
    opaque: --root= --image=
    selector: -P=
commands:
  status cat is-active is-failed is-enabled list-dependencies: {effect: read, operands: unit*}
  show:
    effect: read
    operands: unit*
    when:
      # With no unit it shows the manager, whose environment `show-environment` prints.
      - no_operand: '*'
        no_flag: -p -P
        adds: reveals
        why: prints the manager's environment
        instead: name the properties with `-p`
      - {flag: -p|-P, value: '*Environment*', no_operand: '*', adds: reveals, why: prints the manager's environment}
      - flag: -p|-P
        not_value: '[A-Z]*'
        no_operand: '*'
        adds: reveals
        why: may select every property of the manager
      - flag: -p|-P
        value: '*[!A-Za-z0-9,]*'
        no_operand: '*'
        adds: reveals
        why: may select every property of the manager
  list-units list-unit-files list-automounts list-paths list-sockets list-timers list-jobs list-machines:
    effect: read
    operands: unit*
  get-default is-system-running: {effect: read}
  whoami: {effect: read, operands: item*}
  log-level log-target service-watchdogs: {effect: read, use: setting}
  service-log-level service-log-target: {effect: read, operands: item writes}
  show-environment: {effect: credentials}
  start isolate:
    effect: write
    use: help
    operands: unit*
    when:
      - {operand: poweroff.target runlevel0.target systemd-poweroff.service, also: systemctl poweroff}
      - {operand: reboot.target runlevel6.target ctrl-alt-del.target systemd-reboot.service, also: systemctl reboot}
      - {operand: halt.target systemd-halt.service, also: systemctl halt}
  try-restart|condrestart: {effect: write, use: help, also: systemctl restart, operands: unit*}
  reload-or-restart try-reload-or-restart|reload-or-try-restart|condreload|force-reload:
    effect: write
    use: help
    operands: unit*
    when:
      - {also: systemctl reload}
      - {also: systemctl restart}
  enable:
    effect: write
    use: help
    operands: unit*
    when:
      - {flag: --now, also: systemctl start}
  disable mask:
    effect: write
    use: help
    operands: unit*
    when:
      - {flag: --now, also: systemctl stop}
  stop|condstop reload restart kill clean freeze thaw reset-failed reenable preset unmask link revert cancel:
    effect: write
    use: help
    operands: unit*
  set-property bind mount-image add-wants add-requires set-default: {effect: write, use: help, operands: item text*}
  preset-all set-environment unset-environment import-environment: {effect: write}
  daemon-reload daemon-reexec: {effect: write, use: help}
  default rescue emergency exit switch-root: {effect: write}
  kexec soft-reboot: {effect: write, also: systemctl reboot}
  reboot: {effect: write, also: reboot}
  poweroff: {effect: write, also: poweroff}
  halt: {effect: write, also: halt}
  suspend hibernate hybrid-sleep suspend-then-hibernate: {effect: write}
  edit help: {effect: run, use: help, operands: unit*}
examples:
  allow:
    - systemctl
    - systemctl --failed
    - systemctl status kubelet containerd --no-pager -l -n 50
    - systemctl --user is-active app
    - systemctl list-units --type=service --state running
    - systemctl show -p MainPID --value nginx
    - systemctl cat sshd
    - systemctl log-level
    - systemctl --version
    - systemctl show nginx -p Environment
    - systemctl show -p Version,NFailedUnits
    - systemctl whoami
    - systemctl restart --help
    - systemctl daemon-reload -h
  refuse:
    - systemctl restart nginx
    - systemctl -p status stop nginx
    - systemctl -H web-1 status
    - systemctl log-level debug
    - systemctl service-log-level app debug
    - systemctl show-environment
    - systemctl edit nginx
    - systemctl soft-reboot
    - systemctl -- reboot
    - SYSTEMD_PAGER=./x systemctl status
    - systemctl show
    - systemctl --user show -p Environment
    - systemctl show -p Version -P Environment
    - systemctl show -p ,
    - systemctl restart nginx --help
    - systemctl restart -- --help
    - systemctl reboot --help
