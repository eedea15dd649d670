name: bun
summary: Runs JavaScript, and installs and queries its packages
source: bun 1.5.0, the --help of each command
syntax: exact
keys: ~/.npmrc
env:
  uses: BUN_INSTALL
  unsafe: BUN_OPTIONS BUN_CONFIG_* NODE_OPTIONS NODE_PATH npm_config_* NPM_CONFIG_*
  caches: BUN_INSTALL_CACHE_DIR DENO_DIR  # Deno has no spec
local: true
groups:
  registry:
    when:
      - {operand: '*:* [!@]*/* @*/*/* @*@*/*', adds: connects, why: may name a URL or a repository}
  start:
    flags:
      text: --silent -b|--bun --watch --hot --smol
      runs: -r|--preload|--require|--import= -e|--eval= -p|--print= -c|--config=? --env-file= --tsconfig-override=
      opaque: --cwd= -F|--filter= --workspaces --inspect=? --inspect-wait=? --inspect-brk=?
use: start
flags: {text: -v|--version --revision -h|--help}
when:
  - {flag: --version|--revision|--help, effect: read}
commands:
  why: {effect: read, operands: item, flags: {text: --top --depth=}}
  outdated:
    effect: read
    needs: network
    operands: item*
    flags: {text: -g|--global -r|--recursive -F|--filter=, connects: --registry=}
  info: {effect: read, needs: network, use: registry, operands: item text*, flags: {text: --json}}
  audit:
    effect: read
    needs: network
    flags: {text: --json --audit-level=? -p|--production}
  pm:
    commands:
      ls: {effect: read, operands: item*, flags: {text: --all --trusted --prod -g}}
      bin: {effect: read, flags: {text: -g}}
      why: {same_as: why}
      view: {same_as: info}
      hash hash-string hash-print untrusted default-trusted: {effect: read}
      scan pack trust version: {effect: run}
      cache pkg fetch migrate: {effect: write}
      diff licenses: {}
      whoami: {local: false}
  run: {effect: run, syntax: exact ordered, use: start}
  x: {effect: run, syntax: exact ordered, flags: {runs: -p|--package=}}
  test build compile exec repl create init check lint fmt dedupe prune patch: {effect: run}
  install add remove update:
    effect: run
    operands: item*
    flags: {text: -g|--global}
    when:
      - {flag: --global, local: false}
  link unlink: {effect: run, local: false, operands: item*}
  publish: {effect: run, local: false}
  upgrade: {effect: write, local: false}
examples:
  allow: [bun --version, bun pm ls --all, bun why zod, bun outdated, bun audit --json, bun info react version]
  refuse:
    - bun app.ts
    - bun app.ts --version
    - bun -e 1 --version
    - bun install
    - bun audit fix
    - bun pm cache rm
    - bun info https://example.com/a.tgz
