name: sftp
summary: Copies files to and from another machine
source: its name alone; none of its arguments is described
examples:
  refuse: [sftp web1]
