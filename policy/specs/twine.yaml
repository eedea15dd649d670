name: twine
summary: Uploads Python packages
source: its version flags, and the words that make it publish or log in
env: {uses: PYENV_ROOT PYENV_VERSION}
local: true
syntax: exact
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
  - {operand: upload register, local: false}
examples:
  allow: [twine --version]
  refuse: [twine upload dist/a.whl]
