name: namei
summary: Follows a path, part by part
source: util-linux 2.38.1 option table
effect: read
needs: local  # name service daemons
local: true
operands: name*
flags:
  text: -h|--help -V|--version -l|--long -m|--modes -n|--nolinks -o|--owners -v|--vertical -x|--mountpoints
examples:
  allow:
    - namei -l /var/www/html
    - namei -om /home/user/.ssh/authorized_keys
