name: whoami
summary: Prints the user's name
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
needs: local  # name service daemons
local: true
flags:
  text: --help --version
examples:
  allow:
    - whoami
    - whoami --version
