name: zramctl
summary: Shows and sets up compressed RAM disks
source: util-linux 2.38.1 --help
effect: read
operands: name
flags:
  text: -b|--bytes -n|--noheadings -o|--output= --output-all --raw -h|--help -V|--version
  writes: -a|--algorithm= -f|--find -r|--reset -s|--size= -t|--streams=
examples:
  allow: [zramctl, zramctl -b /dev/zram0]
  refuse: [zramctl -r /dev/zram0, zramctl -f, zramctl -s 1G /dev/zram0]
