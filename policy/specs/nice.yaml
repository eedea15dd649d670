name: nice
summary: Runs a command at another priority
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: read
operands: command*
flags: {text: "-n|--adjustment= -# --help --version"}
examples:
  allow: [nice -n 19 du -sh /var/log, nice]
  refuse: [nice rm x, nice -n 5 sudo id]
