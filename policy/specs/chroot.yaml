name: chroot
summary: Runs a command under another root
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: run
operands: name command*
flags: {text: --groups= --userspec= --skip-chdir --help --version}
when:
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [chroot --help]
  refuse: [chroot /host, chroot /host sudo id, chroot a --help]
