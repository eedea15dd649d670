name: groups
summary: Prints the groups of users
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
needs: local  # name service daemons
local: true
operands: text*
flags:
  text: --help --version
examples:
  allow:
    - groups
    - groups deploy
