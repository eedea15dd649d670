name: serverless
summary: Deploys serverless applications
source: its name and those of its subcommands that work offline
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
local: true
when:
  - {no_operand: package offline print, local: false}
examples:
  refuse: [serverless deploy]
