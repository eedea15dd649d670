name: firebase
summary: Deploys to Firebase
source: its name and those of its subcommands that work offline
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
local: true
when:
  - {no_operand: 'emulators:*', local: false}
examples:
  refuse: [firebase deploy]
