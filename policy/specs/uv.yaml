name: uv
summary: Installs and queries Python packages, projects and interpreters
source: uv 0.12.21, the -h of each command
loads: .venv .python-version:/
syntax: exact
# It does not start without a cache that it can write to.
caches: ~/.cache/uv $UV_CACHE_DIR
env:
  caches: UV_CACHE_DIR UV_TOOL_DIR
  uses: >-
    VIRTUAL_ENV CONDA_PREFIX UV_CACHE_DIR UV_PYTHON UV_PROJECT_ENVIRONMENT UV_PYTHON_INSTALL_DIR UV_TOOL_DIR
    UV_SYSTEM_PYTHON UV_INDEX_URL UV_DEFAULT_INDEX
  unsafe: UV_CONFIG_FILE UV_ENV_FILE UV_PROJECT UV_WORKING_DIR UV_KEYRING_PROVIDER
local: true
groups:
  python:
    flags: {text: -p|--python=}
    when:
      - {flag: --python, not_value: '[23] [23].[0-9] [23].[0-9][0-9]', adds: opaque, why: may name a program to run}
  index:
    flags:
      text: --no-index --index-strategy= --exclude-newer= --exclude-newer-package=
      connects: --index= --default-index= -i|--index-url= --extra-index-url= -f|--find-links=
      runs: --keyring-provider=
  site: {flags: {text: --system --strict, name: -t|--target= --prefix=}}
  tree: {flags: {text: -d|--depth= --prune= --package= --no-dedupe --invert --show-sizes}}
  groups:
    flags:
      text: --no-dev --only-dev --group= --no-group= --no-default-groups --only-group= --all-groups --locked --frozen
  request:
    when:
      - {not_operand: '[23] [23].[0-9] [23].[0-9][0-9]', adds: opaque, why: may name a program to run}
  extras: {flags: {runs: -w|--with= --with-editable= --with-requirements= --env-file=}}
global:
  use: kubectl/help
  flags:
    text: >-
      -n|--no-cache --managed-python --no-managed-python --no-python-downloads -q|--quiet -v|--verbose --color=
      --system-certs --offline --no-progress --no-config
    writes: --cache-dir=
    runs: --config-file=
    connects: --allow-insecure-host=
    opaque: --directory= --project=
flags: {text: -V|--version}
when:
  - {flag: --version, effect: read}
commands:
  pip:
    commands:
      list:
        effect: read
        needs: network
        use: python index site
        flags: {text: -e|--editable --exclude-editable --exclude= --format= --outdated}
      show: {effect: read, use: python site, operands: item*, flags: {text: -f|--files}}
      freeze: {effect: read, use: python site, flags: {text: --exclude-editable --exclude=, name: --path=}}
      tree:
        effect: read
        needs: network
        use: python index site tree
        flags: {text: --show-version-specifiers --outdated}
      check: {effect: read, use: python, flags: {text: --system --python-version= --python-platform=}}
      install sync compile:
        effect: run
        operands: item*
        flags: {text: -r= -e= -U|--upgrade --system}
        when:
          - {flag: --system, local: false}
      uninstall:
        effect: run
        operands: item*
        flags: {text: --system}
        when:
          - {flag: --system, local: false}
  tree:
    effect: run  # it first brings the lock file up to date, and may build packages to do so
    needs: network
    use: python index tree groups
    flags: {text: --universal --format= --outdated --python-version= --python-platform=}
    when:
      - {flag: --frozen, effect: read}
  python:
    commands:
      list:
        effect: read
        use: request
        operands: item
        flags:
          text: >-
            --all-versions --all-platforms --all-arches --only-installed --only-downloads --show-urls --output-format=
      find:
        effect: read
        use: request
        operands: item
        flags: {text: --no-project --system --show-version --resolve-links}
      dir: {effect: read, flags: {text: --bin}}
      pin: {effect: run}
      install upgrade uninstall update-shell: {effect: write, local: false}
  tool:
    commands:
      list:
        effect: read
        needs: network
        flags: {text: --show-paths --show-version-specifiers --show-with --show-extras --show-python --outdated}
      dir: {effect: read, flags: {text: --bin}}
      run: {effect: run, syntax: exact ordered, use: python index extras, flags: {runs: --from=}}
      install upgrade: {effect: run, local: false, operands: item*}
      uninstall update-shell: {effect: write, local: false, operands: item*}
      audit: {}
  cache:
    commands:
      dir: {effect: read}
      size: {effect: read, flags: {text: -H|--human --output-format=}}
      clean prune: {effect: write}
  self:
    commands:
      version: {effect: read, flags: {text: --short --output-format=}}
      update: {effect: write, local: false}
  version:
    effect: run
    flags: {text: --short --output-format= --package= --bump=}
    when:
      - {no_operand: '*', no_flag: --bump, effect: read}
  auth:
    local: false
    commands:
      token: {effect: credentials}
      login logout: {effect: write}
      dir: {effect: read}
  help: {effect: read, operands: text*}
  run:
    effect: run
    syntax: exact ordered
    use: python index groups extras
    flags:
      text: --extra= --all-extras --no-extra= --no-sync --no-env-file -m|--module
      opaque: --package= -s|--script --gui-script -C|--config-setting= -P|--upgrade-package= -U|--upgrade
  add remove: {effect: run, operands: item*}
  sync lock export build format check audit: {effect: run}
  init venv: {effect: run}
  publish: {effect: run, local: false}
  workspace: {}
examples:
  allow:
    - uv --version
    - uv pip list --outdated
    - uv pip show -f requests
    - uv pip freeze
    - uv pip tree -d 1
    - uv tree --frozen
    - uv python list --only-installed
    - uv python find 3.12
    - uv tool list
    - uv version --short
    - uv sync --help
  refuse:
    - uv run pytest
    - uv run pytest --help
    - uv tree
    - uv sync
    - uv version 2.0
    - uv version --bump minor
    - uv pip install requests
    - uv pip list -p ./x
    - uv python find ./x
    - uv pip list --outdated -i https://example.com
    - uv --cache-dir out pip list
    - uv --config-file x.toml pip list
    - uv auth token example.com
