name: packer
summary: Builds machine images
source: its version flag, and the subcommands that work offline
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
local: true
syntax: exact
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
  - {no_operand: fmt validate, local: false}
examples:
  allow: [packer --version]
  refuse: [packer build .]
