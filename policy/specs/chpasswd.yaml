name: chpasswd
summary: Changes passwords in bulk
source: its name alone; none of its arguments is described
examples:
  refuse: [chpasswd -e]
