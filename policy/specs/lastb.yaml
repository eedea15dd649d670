name: lastb
summary: Lists failed logins
source: util-linux 2.38.1 --help
like: last
examples:
  allow: [lastb -n 20]
  refuse: [lastb -f /etc/shadow]
