name: logname
summary: Prints the login name
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
needs: local  # name service daemons
local: true
flags:
  text: --help --version
examples:
  allow:
    - logname
    - logname --version
