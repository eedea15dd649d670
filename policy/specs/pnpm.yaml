name: pnpm
summary: Installs and queries JavaScript packages
source: pnpm 10.33.0, the --help of each command
loads: .pnpmfile.cjs .pnpmfile.mjs .npmrc:pnpmfile pnpm-workspace.yaml:pnpmfile pnpm-workspace.yaml:configDependencies
syntax: exact
# Every command loads the project's .pnpmfile.cjs, if there is one. So no read gets the network, a login or a cache, and
# the commands that ask the registry are not reads.
secrets: [--otp=]
env:
  uses: PNPM_HOME
  unsafe: NODE_OPTIONS NODE_PATH npm_config_* NPM_CONFIG_* pnpm_config_* PNPM_CONFIG_*
  caches: PNPM_HOME
local: true
groups:
  query:
    when:
      # As npm does, it splits `--flag=VALUE` into two words.
      - {argument: '-*', adds: opaque, why: may be read as a flag}
      - {flag: --filter|--dir, value: '*=*', adds: opaque, why: may be read as two words}
      - {flag: --filter, value: '*\[*', adds: opaque, why: is passed on to git}
      - {flag: --dir, adds: opaque, why: loads the hooks of another project}
  tree:
    flags:
      text: >-
        --depth= -D|--dev -P|--prod --no-optional --exclude-peers -g|--global --json --long --parseable --lockfile-only
        --only-projects --color --no-color -h|--help
  installs:
    flags: {text: -g|--global}
    when:
      - {flag: --global, local: false}
  script:
    when:
      - {flag: --recursive|--filter|--dir|--workspace-root, adds: opaque, why: chooses other projects to run in}
global:
  flags: {text: -r|--recursive -F|--filter= -w|--workspace-root -C|--dir=}
flags: {text: -v|--version -h|--help}
when:
  - {flag: --version|--help, no_flag: --dir --filter, effect: read}
commands:
  list|ls|la|ll why: {effect: read, use: query tree, operands: item*}
  root bin: {effect: read, use: query, flags: {text: -g|--global}}
  ignored-builds: {effect: read, use: query}
  licenses:
    commands:
      list: {effect: read, use: query, flags: {text: -D|--dev -P|--prod --no-optional --json --long}}
  run|run-script:
    effect: run
    syntax: exact ordered
    use: script
    operands: item text*
    flags: {text: --if-present, runs: --script-shell= --config.script-shell= --node-options=}
    when:
      - {no_operand: '*', no_flag: --recursive --filter --dir --workspace-root, effect: read}
  test|t: {effect: run, syntax: none, use: script, also: pnpm run test}
  start: {effect: run, syntax: none, use: script, also: pnpm run start}
  exec dlx create: {effect: run, syntax: exact ordered, use: script, flags: {runs: -c|--shell-mode --package=}}
  add remove|rm update|up link|ln unlink rebuild|rb: {effect: run, use: installs, operands: item*}
  install|i: {effect: run, use: installs}
  install-test|it dedupe fetch import prune deploy pack approve-builds: {effect: run}
  patch patch-commit patch-remove init store cache: {effect: run}
  publish self-update env set: {effect: run, local: false}
  login adduser logout whoami unpublish deprecate dist-tag owner access setup: {like: pnpm *, local: false}
  outdated audit view|info doctor help: {}
  get token: {effect: credentials}
  config|c:
    local: false
    commands:
      get list: {effect: credentials}
      set delete: {effect: run}
  # Any other word names a script or a program.
  '*':
    effect: run
    syntax: none
    use: script
    when:
      - {operand: publish, local: false}
examples:
  allow:
    - pnpm --version
    - pnpm ls --depth 0
    - pnpm -r list --json
    - pnpm --filter web why react
    - pnpm licenses list --prod
    - pnpm root -g
    - pnpm run
  refuse:
    - pnpm install
    - pnpm lint
    - pnpm lint --help
    - pnpm run ls
    - pnpm exec ls
    - pnpm audit --fix
    - pnpm config list
    - pnpm -C other ls
    - pnpm ls --pnpmfile x.cjs
    - pnpm ls --depth=--pnpmfile=x.cjs
    - pnpm ls --filter '[--output=out]'
