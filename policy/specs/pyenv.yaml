name: pyenv
summary: Selects among installed versions of Python
source: pyenv 2.6.30, `pyenv help` for each command
syntax: exact
needs: scratch
env: {uses: PYENV_ROOT PYENV_VERSION, unsafe: PYENV_HOOK_PATH PYENV_DIR}
flags: {text: -v|--version -h|--help}
when:
  - {flag: --version|--help, effect: read}
commands:
  version versions: {effect: read, flags: {text: --bare --skip-aliases --skip-envs}}
  version-name version-origin version-file root shims commands: {effect: read}
  which whence prefix: {effect: read, operands: item*, flags: {text: --path --nosystem --skip-advice}}
  global local:
    effect: write
    when:
      - {no_operand: '*', effect: read}
  install:
    effect: run
    operands: item*
    flags: {text: -l|--list}
    when:
      - {flag: --list, no_operand: '*', effect: read}
  exec: {effect: run, local: true, syntax: none}
  uninstall rehash init shell: {effect: write}
examples:
  allow: [pyenv versions --bare, pyenv version, pyenv which python, pyenv global, pyenv install --list]
  refuse: [pyenv global 3.12, pyenv local --unset, pyenv install 3.12, pyenv exec python, pyenv rehash]
