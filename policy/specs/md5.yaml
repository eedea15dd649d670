name: md5
summary: Prints checksums on macOS and BSD
source: macOS md5, as zsh 5.9 completes it
syntax: exact ordered
effect: read
operands: file*
walk: names
flags: {text: -p -q -r -s=}
examples:
  allow: [md5 -q a.iso, md5 -s text]
  refuse: [md5 /etc/shadow, md5 -h out a.iso]
