name: helmfile
summary: Installs sets of Helm releases
source: its name alone; none of its arguments is described
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
examples:
  refuse: [helmfile apply]
