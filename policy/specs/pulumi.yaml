name: pulumi
summary: Manages cloud resources from a program
source: the way to ask its version; no other argument is described
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
syntax: exact
when:
  - {operand: version, no_operand: '[!v]*', effect: read, operands: text}
examples:
  allow: [pulumi version]
  refuse: [pulumi up]
