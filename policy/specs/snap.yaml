name: snap
summary: Installs and queries snaps
source: snapd 2.57.6, `snap help` for each command
syntax: exact
needs: local
global:
  flags: {text: --color= --unicode= --abs-time}
flags: {text: --version -h|--help}
when:
  - {flag: --version|--help, effect: read}
commands:
  list connections: {effect: read, operands: item*, flags: {text: --all}}
  info: {effect: read, operands: name*, flags: {text: --verbose}}
  find|search: {effect: read, operands: text*, flags: {text: --private --narrow --section=?}}
  services aliases changes: {effect: read, operands: item*}
  tasks|change: {effect: read, operands: item, flags: {text: --last=}}
  logs: {effect: read, operands: item*, flags: {text: -n= -f}}
  interface: {effect: read, operands: item, flags: {text: --attrs --all}}
  saved: {effect: read, operands: item*, flags: {text: --id=}}
  model: {effect: read, flags: {text: --serial --verbose --assertion}}
  version: {effect: read}
  help: {effect: read, operands: text*, flags: {text: --all}}
  refresh:
    effect: run
    operands: item*
    flags: {text: --list --time}
    when:
      - {flag: --list|--time, no_operand: '*', effect: read}
  get: {effect: credentials}
  run try: {effect: run}
  install remove revert enable disable start stop restart: {effect: run, operands: item*}
  switch abort connect disconnect set unset alias unalias prefer login logout save restore forget: {effect: write}
  export-snapshot import-snapshot reboot okay ack download pack prepare-image create-cohort: {effect: write}
  warnings whoami watch wait known debug recovery check-snapshot: {}
examples:
  allow: [snap list --all, snap info lxd, snap find editor, snap services, snap logs -n 20 lxd, snap refresh --list]
  refuse: [snap install lxd, snap refresh, snap get lxd, snap set lxd a=b, snap run lxd --help, snap stop lxd]
