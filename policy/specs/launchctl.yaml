name: launchctl
summary: Controls the services of macOS
source: macOS launchctl(1)
syntax: words
commands:
  list print-disabled blame: {effect: read, operands: item}
  print:
    effect: read
    operands: item
    when:
      - {not_operand: 'system/?* gui/*/?* user/*/?*', adds: reveals, why: prints the environment of a whole domain}
  version managerpid manageruid managername: {effect: read}
  help error: {effect: read, operands: text*}
  getenv export procinfo dumpstate: {effect: credentials}
  start stop kickstart kill enable disable bootout unload remove: {effect: write, operands: item*}
  setenv unsetenv config reboot: {effect: write}
  load bootstrap submit asuser bsexec debug: {effect: run}
examples:
  allow: [launchctl list, launchctl list com.example.app, launchctl print gui/501/com.example.app]
  refuse: [launchctl, launchctl print gui/501, launchctl getenv TOKEN, launchctl load a.plist, launchctl stop app]
