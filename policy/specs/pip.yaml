name: pip
aliases: pip3 pip3.8 pip3.9 pip3.10 pip3.11 pip3.12 pip3.13 pip3.14
summary: Installs and queries Python packages
source: pip 23.2.1, --help
syntax: exact
needs: network scratch
keys: ~/.netrc
env:
  caches: PIP_CACHE_DIR
  uses: VIRTUAL_ENV PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_CONFIG_FILE PIP_CERT PYENV_ROOT PYENV_VERSION
  safe: PIP_DISABLE_PIP_VERSION_CHECK
  unsafe: PIP_PYTHON PIP_LOG PIP_LOG_FILE PIP_PROXY PIP_FIND_LINKS PIP_CACHE_DIR PIP_KEYRING_PROVIDER
local: true
global:
  flags:
    text: >-
      -h|--help --isolated --require-virtualenv -v|--verbose -V|--version -q|--quiet --no-input --retries= --timeout=
      --no-cache-dir --disable-pip-version-check --no-color --no-python-version-warning
    writes: --log|--log-file|--local-log= --cache-dir=
    runs: --python= --keyring-provider=
    connects: --proxy= --trusted-host=
    file: --cert= --client-cert=
  when:
    - {flag: --help, no_operand: '*', effect: read}
when:
  - {flag: --version|--help, effect: read}
commands:
  list:
    effect: read
    flags:
      text: >-
        -o|--outdated -u|--uptodate -e|--editable -l|--local --user --pre --format= --not-required --exclude-editable
        --include-editable --exclude= --no-index
      name: --path=
      connects: -i|--index-url= --extra-index-url= -f|--find-links=
  show: {effect: read, needs: scratch, operands: item*, flags: {text: -f|--files}}
  freeze:
    effect: read
    needs: scratch
    flags: {text: -l|--local --user --all --exclude-editable --exclude=, name: --path=, file: -r|--requirement=}
  check: {effect: read, needs: scratch}
  config:
    local: false
    commands:
      list get debug: {effect: credentials}  # an index's URL often holds a password
      set unset: {effect: write}
  uninstall:
    effect: run
    operands: item*
    flags: {text: -y|--yes --break-system-packages --root-user-action=, file: -r|--requirement=}
    when:
      - {flag: --break-system-packages, local: false}
  install download wheel:
    effect: run
    operands: item*
    flags:
      text: >-
        -U|--upgrade --upgrade-strategy= -e|--editable= --user --no-user --pre --no-deps|--no-dependencies --dry-run
        --force-reinstall -I|--ignore-installed --break-system-packages --no-build-isolation --no-binary= --only-binary=
        --prefer-binary --require-hashes --no-index -i|--index-url|--pypi-url= --extra-index-url= -f|--find-links=
        -t|--target= --prefix= --root= -d|--dest= -w|--wheel-dir= -C|--config-settings= --platform= --python-version=
        --progress-bar= --root-user-action= --no-warn-script-location
      file: -r|--requirement= -c|--constraint=
    when:
      - {flag: --user|--break-system-packages, local: false}
  index:
    commands:
      versions:
        effect: read
        operands: item
        flags:
          text: >-
            --platform= --python-version= --implementation= --abi= --ignore-requires-python --pre --no-binary=
            --only-binary= --no-index
          connects: -i|--index-url= --extra-index-url= -f|--find-links=
  inspect: {effect: read, needs: scratch, flags: {text: --local --user, name: --path=}}
  cache:
    needs: scratch
    commands:
      dir info: {effect: read}
      list: {effect: read, operands: text, flags: {text: --format=}}
      remove purge: {effect: write}
  hash: {effect: read, needs: scratch, operands: file*, flags: {text: -a|--algorithm=}}
  debug: {effect: read, needs: scratch, flags: {text: --platform= --python-version= --implementation= --abi=}}
  help: {effect: read, needs: scratch, operands: text}
  lock: {effect: run}
examples:
  allow:
    - pip list
    - pip3 list --outdated --format=json
    - pip show -f requests
    - pip freeze
    - pip check
    - pip --version
    - pip index versions requests
    - pip inspect
    - pip cache dir
    - pip install --help
  refuse:
    - pip install requests
    - pip --python ./x list
    - pip list --log out
    - pip list -o -i https://example.com
    - pip freeze -r /etc/shadow
    - pip config list
    - pip cache purge
    - pip index versions a -i https://example.com
