name: rbenv
summary: Selects among installed versions of Ruby
source: rbenv 1.1.2, the usage of each command
like: pyenv
env: {uses: RBENV_ROOT RBENV_VERSION, unsafe: RBENV_HOOK_PATH RBENV_DIR}
examples:
  allow: [rbenv versions, rbenv which ruby, rbenv local]
  refuse: [rbenv local 3.3.0, rbenv install 3.3.0, rbenv exec ruby]
