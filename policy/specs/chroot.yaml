name: chroot
summary: Runs a command under another root
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: run
operands: name command*
flags: {text: --groups= --userspec= --skip-chdir --help --version}
examples:
  refuse: [chroot /host, chroot /host sudo id]
