name: rmmod
summary: Removes kernel modules
source: its name alone; none of its arguments is described
examples:
  refuse: [rmmod overlay]
