name: umount
summary: Detaches a file system
source: its name alone; none of its arguments is described
examples:
  refuse: [umount /mnt]
