name: ssh-add
summary: Gives keys to the SSH agent
source: its name alone; none of its arguments is described
examples:
  refuse: [ssh-add -D]
