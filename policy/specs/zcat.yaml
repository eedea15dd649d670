name: zcat
summary: Prints gzip files
source: gzip 1.12 option table
effect: read
env: {unsafe: GZIP}
operands: file*
use: gzip/common
examples:
  allow:
    - zcat /var/log/syslog.2.gz
    - zcat -f /var/log/nginx/access.log*
  refuse:
    - zcat -f /etc/shadow
    - zcat -rf /home/user
    - zcat -f -S dow /etc/sha
