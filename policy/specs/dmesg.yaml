name: dmesg
summary: Prints the kernel's log
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
flags:
  text: >-
    -s|--buffer-size= -L|--color=? -x|--decode -f|--facility= -w|--follow -W|--follow-new -H|--human -J|--json
    -k|--kernel -l|--level= --since= --until= -S|--syslog -r|--raw -e|--reltime -d|--show-delta -T|--ctime --noescape
    -t|--notime -P|--nopager -u|--userspace --time-format= -p|--force-prefix -h|--help -V|--version
  file: -F|--file= -K|--kmsg-file=
  writes: -C|--clear -c|--read-clear -n|--console-level= -D|--console-off -E|--console-on
examples:
  allow: [dmesg -T, 'dmesg --level=err,warn --since "1 hour ago"']
  refuse: [dmesg -Tc, dmesg --clear, dmesg -n 1, dmesg -F /etc/shadow]
