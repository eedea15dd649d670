name: flyctl
aliases: fly
summary: Deploys to Fly.io
source: its name alone; none of its arguments is described
examples:
  refuse: [flyctl deploy]
