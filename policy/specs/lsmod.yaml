name: lsmod
summary: Lists loaded kernel modules
source: kmod 30, lsmod(8)
effect: read
examples:
  allow: [lsmod]
  refuse: [lsmod --unknown]
