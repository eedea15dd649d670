name: rclone
summary: Copies files to and from cloud storage
source: the way to ask its version; no other argument is described
syntax: exact
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
  - {operand: version, no_operand: '[!v]*', effect: read, operands: text}
examples:
  allow: [rclone --version, rclone version]
  refuse: [rclone sync . remote:a]
