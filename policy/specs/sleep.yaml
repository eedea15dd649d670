name: sleep
summary: Waits
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: text*
flags:
  text: --help --version
examples:
  allow:
    - sleep 5
    - sleep 1m 30s
