name: ansible
summary: Runs a task on other machines
source: the way to ask its version; no other argument is described
env: {uses: PYENV_ROOT PYENV_VERSION}
# It runs the project's code and needs a login, so a rule lets it out of a workspace only with `outside: true`.
effect: run
syntax: exact
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
examples:
  allow: [ansible --version]
  refuse: [ansible all -m ping]
