name: poetry
summary: Installs and queries a Python project's packages
source: Poetry 2.5.1, the --help of each command
loads: .poetry .venv
syntax: exact
# It starts the project's interpreter and plugins, so no read gets the network, a login or a cache.
env:
  uses: VIRTUAL_ENV CONDA_PREFIX POETRY_HOME POETRY_CACHE_DIR POETRY_VIRTUALENVS_* PYENV_ROOT PYENV_VERSION
  caches: POETRY_CACHE_DIR
local: true
global:
  flags:
    text: -h|--help -q|--quiet -v|--verbose --ansi --no-ansi -n|--no-interaction --no-plugins --no-cache
    opaque: -P|--project= -C|--directory=
flags: {text: -V|--version}
when:
  - {flag: --version|--help, effect: read}
commands:
  show:
    effect: read
    operands: item
    flags:
      text: --without= --with= --only= -t|--tree --why -a|--all -T|--top-level --no-truncate -f|--format=
      connects: -l|--latest -o|--outdated
  check: {effect: read, flags: {text: --lock --strict}}
  about: {effect: read}
  list help: {effect: read, operands: text}
  version:
    effect: run
    flags: {text: -s|--short}
    when:
      - {no_operand: '*', effect: read}
  env:
    commands:
      info: {effect: read, flags: {text: -p|--path -e|--executable}}
      list: {effect: read, flags: {text: --full-path}}
      use activate: {effect: run}
      remove: {effect: run}
  cache:
    commands:
      list: {effect: read}
      clear: {effect: run}
  config: {effect: credentials, local: false}
  run: {effect: run, syntax: exact ordered}
  add remove update: {effect: run, operands: item*}
  install sync lock build debug: {effect: run}
  publish self python: {effect: run, local: false}
  init new source: {effect: run}
  search: {}
examples:
  allow: [poetry --version, poetry show --tree, poetry check --lock, poetry env info -p, poetry version -s]
  refuse:
    - poetry install
    - poetry version patch
    - poetry run show
    - poetry run pytest --help
    - poetry config --list
    - poetry -C other show
    - poetry show --outdated
