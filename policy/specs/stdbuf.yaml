name: stdbuf
summary: Runs a command with other buffering
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: read
operands: command*
flags: {text: -i|--input= -o|--output= -e|--error= --help --version}
examples:
  allow: [stdbuf -oL grep x app.log, stdbuf -o0 -e0 tail -f app.log]
  refuse: [stdbuf -oL tee x]
