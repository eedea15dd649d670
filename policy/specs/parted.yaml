name: parted
summary: Changes partitions
source: its name alone; none of its arguments is described
examples:
  refuse: [parted /dev/sdb mklabel gpt]
