name: update-alternatives
summary: Chooses the default among installed programs
source: its name alone; none of its arguments is described
examples:
  refuse: [update-alternatives --config editor]
