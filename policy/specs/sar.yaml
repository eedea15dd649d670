name: sar
summary: Prints current or recorded system activity
source: sysstat 12.6.1, usage text; the option loop in sar.c
syntax: exact
effect: read
# Values are read as operands, and the one after `-f` is a file.
operands: file*
flags:
  text: >-
    -A -B -b -C -D -d -F -H -h -p -r -S -t -u -V -v -W -w -y -z -I -P -m -n -q -j -f -i -s -e -# --dev=? --fs=?
    --iface=? --int=? --dec=? --help --human --pretty --sadc
  writes: -o
examples:
  allow: [sar -u 1 3, 'sar -n DEV,EDEV 1 1', 'sar -r -f /var/log/sa/sa01 -s 10:00:00', sar -q -1]
  refuse: [sar -o out 1 1, sar -q -o out 1, sar -f /etc/shadow]
