name: last
summary: Lists past logins and boots
source: util-linux 2.38.1, option table
effect: read
operands: item*
flags:
  text: >-
    -n|--limit= -# -R|--nohostname -a|--hostlast -s|--since= -t|--until= -p|--present= -x|--system -d|--dns -i|--ip
    -F|--fulltimes -w|--fullnames --time-format= -h|--help -V|--version
  file: -f|--file=
examples:
  allow: [last -n 20, last -x reboot shutdown, last -10]
  refuse: [last -f /etc/shadow]
