name: useradd
summary: Creates an account
source: its name alone; none of its arguments is described
examples:
  refuse: [useradd app]
