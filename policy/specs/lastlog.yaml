name: lastlog
summary: Lists each user's latest login
source: shadow 4.13, lastlog(8)
effect: read
needs: local  # name service daemons
flags:
  text: -b|--before= -t|--time= -u|--user= -h|--help
  writes: -C|--clear -S|--set
  opaque: -R|--root=
examples:
  allow: [lastlog, lastlog -u alice]
  refuse: [lastlog -C -u alice, lastlog -Su alice]
