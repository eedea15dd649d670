name: htpasswd
summary: Keeps a file of user names and password hashes
source: Apache httpd 2.4.72, htpasswd(1)
syntax: exact ordered
effect: write
local: true
operands: name text*
flags: {text: -b -B -c -C= -d -D -i -m -n -p -r= -s -v -2 -5}
when:
  - {flag: -n, operands: text*}
examples:
  refuse: [htpasswd -b users alice WORD, htpasswd -nb alice WORD]
