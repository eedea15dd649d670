name: userdel
summary: Removes an account
source: its name alone; none of its arguments is described
examples:
  refuse: [userdel app]
