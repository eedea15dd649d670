name: restic
summary: Makes and restores backups
source: the way to ask its version; no other argument is described
syntax: exact
when:
  - {operand: version, no_operand: '[!v]*', effect: read, operands: text}
examples:
  allow: [restic version]
  refuse: [restic forget --prune]
