name: modprobe
summary: Loads or removes kernel modules
source: its name alone; none of its arguments is described
examples:
  refuse: [modprobe overlay]
