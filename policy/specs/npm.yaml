name: npm
summary: Installs and queries JavaScript packages
source: npm 11.19.1, the --help of each command
syntax: exact
keys: ~/.npmrc
caches: ~/.npm/_logs ~/.npm/_cacache
secrets: [--otp=, --_auth=, --_authToken=, --_password=]
env: {unsafe: NODE_OPTIONS NODE_PATH npm_config_* NPM_CONFIG_*, caches: npm_config_cache}
local: true
groups:
  # npm splits `--flag=VALUE` into two words, and then reads the second as a flag.
  plain: {when: [{argument: '-*', adds: opaque, why: may be read as a flag}]}
  package:
    when:
      - {operand: '*:* [!@]*/* @*/*/* @*@*/*', adds: connects, why: may name a URL or a repository}
  changes:
    flags:
      text: >-
        --dry-run=? --no-dry-run --ignore-scripts=? --no-ignore-scripts --package-lock-only=? --no-package-lock-only
        -f|--force --location= --registry= --otp= --tag= --access= --loglevel= --omit= --include= -S|--save --no-save
        -P|--save-prod -D|--save-dev -O|--save-optional --save-peer -E|--save-exact --legacy-peer-deps --no-audit
        --no-fund --offline --prefer-offline --production
    when:
      - flag: --dry-run|--ignore-scripts|--package-lock-only
        operand: false null
        adds: opaque
        why: may turn the flag before it off
      - {flag: --location, not_value: project, local: false}
global:
  flags: {text: -g|--global --json -s|--silent -w|--workspace= --workspaces --no-workspaces -h|--help, name: --prefix=}
  when:
    - {flag: --help, no_operand: '*', effect: read}
    - {flag: --help, argument: '-*', adds: opaque, why: may turn the help off}
    - {flag: --workspace, value: '*=*', adds: opaque, why: may be read as two words}
    - {flag: --global, local: false}
flags: {text: -v|--version}
when:
  - {flag: --version, effect: read}
  - {operand: profile hook, local: false}
commands:
  ls|list|ll|la:
    effect: read
    operands: item*
    flags:
      text: >-
        -a|--all -l|--long -p|--parseable --depth= --omit= --include= --link --package-lock-only --unicode --no-unicode
        --include-workspace-root --install-links --production
    use: plain
  root prefix: {effect: read, use: plain}
  explain|why: {effect: read, operands: item*, use: plain}
  outdated:
    effect: read
    needs: network
    operands: item*
    use: plain
    flags: {text: -a|--all -l|--long -p|--parseable}
  view|v|info|show:
    effect: read
    needs: network
    operands: item text*
    use: plain package
  search|s|se|find:
    effect: read
    needs: network
    operands: text*
    use: plain
    flags:
      text: >-
        -p|--parseable -l|--long --no-description --searchlimit= --searchexclude= --prefer-online --prefer-offline
        --offline
      connects: --registry=
  ping whoami: {effect: read, local: false, needs: network, use: plain, flags: {connects: --registry=}}
  # With a package, it opens a browser.
  fund: {effect: read, use: plain, flags: {text: --no-unicode}}
  query:
    effect: read
    needs: network
    operands: text
    use: plain
    flags: {text: --include-workspace-root --package-lock-only}
  sbom: {effect: read, use: plain, flags: {text: --omit= --package-lock-only --sbom-format= --sbom-type=}}
  help: {effect: read, operands: text*, use: plain}
  # npm also takes any abbreviation that fits only one command. The others are unknown here, and so ask beside a rule.
  install|i|in|ins|inst|insta|instal|add|isnt[all]:
    effect: run
    use: changes
    operands: item*
    when:
      - {flag: --location, value: global, also: npm install --global}
  install-test|it: {effect: run, also: npm install, use: changes, operands: item*}
  ci|clean-install|ic|install-clean|isntall-clean: {effect: run, use: changes}
  install-ci-test|cit|clean-install-test|sit: {effect: run, also: npm ci, use: changes}
  uni[nstall]|un|unlink|rem[ove]|rm|r: {effect: run, use: changes, operands: item*}
  upd[ate]|u|up|upg[rade]|udpate: {effect: run, use: changes, operands: item*}
  rebuild|rb: {effect: run, use: changes, operands: item*}
  link|ln: {effect: run, local: false, use: changes, operands: item*}
  pu[blish]: {effect: run, local: false, use: changes}
  pack version|verison dedupe|ddp prune: {effect: run, use: changes}
  run|run-script|rum|urn:
    effect: run
    operands: item text*
    flags: {text: --if-present}
    when:
      - {no_operand: '*', effect: read}  # it lists the scripts
      - {no_operand: '*', argument: '-*', adds: opaque, why: may be read as a flag}
      - {operand: test, no_operand: '[!t-]*', also: npm test}
      - {operand: start, no_operand: '[!s-]*', also: npm start}
  test|t|tst: {effect: run, also: npm run test}
  start: {effect: run, also: npm run start}
  stop: {effect: run, also: npm run stop}
  restart: {effect: run, also: npm run restart}
  exec|x init|create|innit explore: {effect: run}
  edit docs|home bugs|issues repo: {effect: run, local: false}
  audit:
    effect: read
    needs: network
    use: plain
    flags:
      text: --audit-level= --omit= --include= --production --no-package-lock --include-workspace-root
      connects: --registry=
    commands:
      fix: {effect: run, use: changes}
      signatures: {}
  # Known, so that a rule for all of npm grants them, but not vetted as reads.
  doctor diff: {}
  unp[ublish] dep[recate] undeprecate: {effect: write, local: false, use: changes}
  access org|ogr team star unstar: {effect: write, local: false}
  cache shrinkwrap: {effect: run}
  owner|author dist-tag|dist-tags:
    effect: write
    local: false
    operands: text*
    commands:
      ls: {effect: read, needs: network, operands: item, use: plain package}
  pkg:
    effect: write
    operands: text*
    commands:
      get: {effect: read, operands: text*, use: plain}
  login|adduser|add-user logout: {effect: write, local: false}
  config|c:
    local: false
    global: {flags: {text: -L|--location=}}
    commands:
      set delete|del|rm fix: {effect: write}
      get:
        needs: keys
        use: plain
        when:
          - {operand: registry prefix cache userconfig globalconfig, effect: read, operands: item}
      list|ls: {}
      edit: {effect: run}
  get: {same_as: config get}
  set: {same_as: config set}
  token:
    local: false
    commands:
      create: {effect: credentials}
      list|ls: {}
      revoke|rm|delete: {effect: write}
examples:
  allow:
    - npm ls
    - npm ls -g --depth=0
    - npm list react --json
    - npm -v
    - npm root -g
    - npm view @types/node version
    - npm v left-pad version
    - npm audit --omit=dev --json
    - npm run
    - npm search left-pad
    - npm ls --depth 0 --production
    - npm --help
    - npm install --help
    - npm config get registry
    - npm pkg get version
    - npm dist-tag ls react
  refuse:
    - npm install
    - npm run ls
    - npm exec ls
    - npm ls --logs-dir=out
    - npm ls --depth --logs-dir=out
    - npm config list
    - npm view https://example.com/a.tgz
    - npm view owner/repo
    - npm view a --registry example.com
    - npm root --prefix=--userconfig=other
    - npm add left-pad
    - npm token create
    - npm audit fix
    - npm audit -- fix
    - npm audit -wg=fix
    - npm run --workspace=--ignore-scripts=build
    - npm install --help false
    - npm install --help --dry-run=--no-usage
    - npm test -- --help
    - npm fund react
    - npm search a --registry example.com
    - npm config get
    - npm config get registry _auth
    - npm pkg set a=b
    - npm dist-tag add a@1 latest
