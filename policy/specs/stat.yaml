name: stat
summary: Prints the status of files
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
needs: local  # name service daemons
local: true
operands: name*
flags:
  text: >-
    -c|--format=- -f|--file-system -L|--dereference -t|--terse --printf=- --cached= --help --version -F -l -n -q -r -s
    -x
examples:
  allow:
    - stat -c '%a %U %n' /etc/shadow
    - stat -f /
    - stat -x a.txt
