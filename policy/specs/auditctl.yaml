name: auditctl
summary: Shows or changes the kernel's audit rules
source: audit 3.0.9, auditctl(8)
syntax: words
effect: write
needs: local
flags: {text: -l -s -v -h -i, writes: -D -e= -a= -A= -d= -w= -W= -b= -f= -r= -m=, opaque: -R=}
when:
  - {flag: -l|-s|-v|-h, effect: read}
examples:
  allow: [auditctl -l, auditctl -s]
  refuse: [auditctl -D, auditctl -s -e 0]
