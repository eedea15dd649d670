name: mongorestore
summary: Loads files into a MongoDB database
source: its name alone; none of its arguments is described
examples:
  refuse: [mongorestore dump]
