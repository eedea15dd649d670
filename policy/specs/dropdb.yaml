name: dropdb
summary: Removes a PostgreSQL database
source: its name alone; none of its arguments is described
examples:
  refuse: [dropdb shop]
