name: udevadm
summary: Queries and controls the device manager
source: systemd 252, udevadm(8)
syntax: exact
commands:
  info:
    effect: read
    operands: name*
    flags:
      text: >-
        -q|--query= --property= --value -r|--root -a|--attribute-walk -t|--tree -x|--export -P|--export-prefix=
        -e|--export-db --no-pager -h|--help
      name: -p|--path= -n|--name= -d|--device-id-of-file=
      writes: -c|--cleanup-db
  monitor:
    effect: read
    needs: local
    flags: {text: -k|--kernel -u|--udev -p|--property -s|--subsystem-match= -t|--tag-match=}
  control trigger: {effect: write}
  test: {effect: run}
examples:
  allow: [udevadm info -q all -n /dev/sda]
  refuse: [udevadm info -c, udevadm trigger]
