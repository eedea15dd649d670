name: lsmem
summary: Lists ranges of memory
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
flags:
  text: >-
    -a|--all -b|--bytes -J|--json -n|--noheadings -o|--output= --output-all -P|--pairs -r|--raw -S|--split= --summary=?
    -h|--help -V|--version
  name: -s|--sysroot=
examples:
  allow: [lsmem --summary]
  refuse: [lsmem --unknown]
