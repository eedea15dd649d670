name: chage
summary: Shows or changes when a password expires
source: shadow 4.13 --help
effect: write
needs: local keys
keys: /etc/shadow
operands: item
flags:
  text: -l|--list -i|--iso8601 -h|--help
  writes: -d|--lastday= -E|--expiredate= -I|--inactive= -m|--mindays= -M|--maxdays= -W|--warndays=
  opaque: -R|--root=
when:
  - {flag: -l|-h, effect: read}
examples:
  allow: [chage -l app, chage -il app]
  refuse: [chage app, chage -E 0 app, chage -l -M 1 app, chage -R /mnt -l app]
