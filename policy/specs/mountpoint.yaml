name: mountpoint
summary: Tests whether a path is a mount point
source: util-linux 2.38.1, option table
effect: read
operands: name
flags: {text: -q|--quiet --nofollow -d|--fs-devno -x|--devno -h|--help -V|--version}
examples:
  allow: [mountpoint -q /mnt]
  refuse: [mountpoint --unknown]
