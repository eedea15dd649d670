name: passwd
summary: Changes a password
source: its name alone; none of its arguments is described
examples:
  refuse: [passwd app]
