name: sestatus
summary: Prints SELinux's status
source: policycoreutils 3.4, sestatus(8)
effect: read
flags: {text: -v -b}
examples:
  allow: [sestatus -v]
  refuse: [sestatus --unknown]
