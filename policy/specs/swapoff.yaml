name: swapoff
summary: Stops using swap space
source: its name alone; none of its arguments is described
examples:
  refuse: [swapoff -a]
