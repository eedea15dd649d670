name: railway
summary: Deploys to Railway
source: its name alone; none of its arguments is described
examples:
  refuse: [railway up]
