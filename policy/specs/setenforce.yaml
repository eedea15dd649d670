name: setenforce
summary: Sets the mode of SELinux
source: its name alone; none of its arguments is described
examples:
  refuse: [setenforce 0]
