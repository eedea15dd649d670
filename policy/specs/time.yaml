name: time
summary: Runs a command and reports what it used
source: GNU time 1.9, --help
syntax: getopt ordered
effect: read
local: true
operands: command*
flags:
  text: -f|--format=- -p|--portability -q|--quiet -v|--verbose -h|--help -V|--version
  writes: -a|--append -o|--output=
examples:
  allow: [/usr/bin/time -v ls, time ls | wc -l]
  refuse: [/usr/bin/time -o out ls, time rm x]
