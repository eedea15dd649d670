name: wipefs
summary: Erases the signatures of file systems
source: its name alone; none of its arguments is described
examples:
  refuse: [wipefs -a /dev/sdb]
