name: ssh-copy-id
summary: Installs a public key on another machine
source: its name alone; none of its arguments is described
examples:
  refuse: [ssh-copy-id web1]
