name: setpriv
summary: Runs a command with other privileges
source: util-linux 2.38.1, --help
syntax: getopt ordered
effect: run
operands: command*
flags:
  text: >-
    -d|--dump --nnp|--no-new-privs --ambient-caps= --inh-caps= --bounding-set= --ruid= --euid= --rgid= --egid= --reuid=
    --regid= --clear-groups --keep-groups --init-groups --groups= --securebits= --pdeathsig= --selinux-label=
    --apparmor-profile= --reset-env -h|--help -V|--version
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {flag: -d, no_operand: '*', effect: read}
examples:
  allow: [setpriv --help, setpriv -d]
  refuse: [setpriv --reuid 0 id, setpriv a --help]
