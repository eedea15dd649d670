name: id
summary: Prints user and group IDs
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
needs: local  # name service daemons
local: true
operands: text*
flags:
  text: -a -g|--group -n|--name -r|--real -u|--user -z|--zero -G|--groups -Z|--context --help --version
examples:
  allow:
    - id
    - id -nG deploy
