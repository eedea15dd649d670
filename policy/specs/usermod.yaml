name: usermod
summary: Changes an account
source: its name alone; none of its arguments is described
examples:
  refuse: [usermod -aG docker app]
