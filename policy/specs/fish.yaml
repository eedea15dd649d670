name: fish
summary: The fish shell. A script is searched for what must be denied, and is never a read
source: fish 3.6.0, fish(1)
syntax: getopt ordered
effect: run
local: true
input: script
operands: file text*
flags:
  text: >-
    -i|--interactive -l|--login -N|--no-config -n|--no-execute -P|--private -v|--version -d|--debug=- -f|--features=
    --print-rusage-self --print-debug-categories
  script: -c|--command=- -C|--init-command=-
  writes: -o|--debug-output= -p|--profile= --profile-startup=
when:
  - {flag: -c, operands: text*}
  - {flag: -c|-C, adds: opaque, why: takes a script that this shell may read differently from bash}
  - {flag: --version, no_flag: -c -C, no_operand: '*', effect: read}
examples:
  allow: [fish --version]
  refuse: [fish -c ls, fish --command=ls, fish -C ls, echo ls | fish, fish a --version]
