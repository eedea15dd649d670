name: createdb
summary: Creates a PostgreSQL database
source: its name alone; none of its arguments is described
examples:
  refuse: [createdb shop]
