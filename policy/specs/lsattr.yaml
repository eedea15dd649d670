name: lsattr
summary: Lists file attributes
source: e2fsprogs 1.47.0 option table
effect: read
operands: name*
flags:
  text: -R -V -a -d -l -v -p
examples:
  allow:
    - lsattr /etc/resolv.conf
    - lsattr -Ra /etc/cron.d
