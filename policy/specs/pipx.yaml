name: pipx
summary: Installs Python applications, each in its own environment
source: pipx 1.10.1, the --help of each command
syntax: exact
caches: ~/.local/state/pipx/log ~/.local/pipx/logs
env: {uses: PIPX_HOME PIPX_BIN_DIR, unsafe: PIPX_DEFAULT_PYTHON, caches: PIPX_HOME}
global:
  flags: {text: -q|--quiet -v|--verbose --global}
  use: kubectl/help
flags: {text: --version}
when:
  - {flag: --version, effect: read}
commands:
  list: {effect: read, flags: {text: --include-injected --json --short --pinned --skip-maintenance}}
  environment: {effect: read, flags: {text: -V|--value=}}
  completions: {effect: read}
  run:
    effect: run
    local: true
    syntax: exact ordered
    flags: {runs: --spec= --python= --pip-args=- --path -i|--index-url=}
  install inject upgrade reinstall: {effect: run, operands: item*}
  install-all upgrade-all upgrade-shared reinstall-all runpip: {effect: run}
  uninstall uninject pin unpin: {effect: write, operands: item*}
  uninstall-all ensurepath interpreter: {effect: write}
examples:
  allow: [pipx list --short, pipx environment --value PIPX_HOME, pipx --version]
  refuse: [pipx install black, pipx run black --help, pipx runpip black list, pipx ensurepath]
