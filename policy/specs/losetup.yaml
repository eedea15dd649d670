name: losetup
summary: Sets up loop devices, or lists them
source: util-linux 2.38.1, option table
effect: read
operands: name text
flags:
  text: >-
    -a|--all -l|--list -J|--json -n|--noheadings -O|--output= --output-all --raw -v|--verbose -h|--help -V|--version
    -c|--set-capacity= -d|--detach= -D|--detach-all -f|--find -L|--nooverlap -b|--sector-size= -o|--offset= --sizelimit=
    -P|--partscan -r|--read-only --direct-io=? --show
  name: -j|--associated=
when:
  - {flag: -c|-d|-D|-f|-L|-b|-o|--sizelimit|-P|-r|--direct-io|--show, effect: write, operands: text*}
  - {operand: '*', no_flag: -l, effect: write, operands: text*}
  - {flag: -l, operands: name}
examples:
  allow: [losetup, losetup -a, losetup -l /dev/loop0, losetup -j disk.img]
  refuse:
    - losetup -D
    - losetup -d /dev/loop0
    - losetup -f disk.img
    - losetup /dev/loop0 disk.img
    - losetup -l /dev/loop0 disk.img
