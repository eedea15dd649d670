name: groupadd
summary: Creates a group
source: its name alone; none of its arguments is described
examples:
  refuse: [groupadd app]
