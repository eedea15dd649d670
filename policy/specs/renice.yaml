name: renice
summary: Changes the priority of processes
source: its name alone; none of its arguments is described
examples:
  refuse: [renice 10 -p 1]
