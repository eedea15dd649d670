name: screen
summary: Runs and lists terminal sessions
source: GNU Screen 4.9.0 --help
syntax: words ordered
effect: run
needs: local
env: {uses: SCREENDIR}
operands: text*
flags:
  text: -ls|-list -v|--version --help
  writes: -wipe
when:
  - {flag: -ls, no_operand: '-*', effect: read, operands: text}
  - {flag: -v|--help, no_operand: '*', effect: read}
examples:
  allow: [screen -ls, screen -list build, screen --version]
  refuse: [screen, screen ./x -ls, screen -wipe, screen -ls a -wipe, screen -S build -X quit]
