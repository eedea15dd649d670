name: npm
summary: Installs and queries JavaScript packages
source: npm 11.19.1, ls --help
syntax: exact
keys: ~/.npmrc
caches: ~/.npm/_logs
env: {unsafe: NODE_OPTIONS NODE_PATH npm_config_* NPM_CONFIG_*}
global:
  flags: {text: -g|--global --json -s|--silent -w|--workspace= --workspaces, name: --prefix=}
flags: {text: -v|--version}
when:
  - {flag: --version, effect: read}
commands:
  ls|list:
    effect: read
    operands: item*
    flags:
      text: >-
        -a|--all -l|--long -p|--parseable --depth= --omit= --include= --link --package-lock-only --unicode --no-unicode
        --include-workspace-root --install-links
    when:
      - {argument: '-*', adds: opaque, why: may be read as a flag}
  install|i ci uninstall update run|run-script test start exec: {effect: run}
examples:
  allow: [npm ls, npm ls -g --depth=0, npm list react --json, npm -v]
  refuse: [npm install, npm run ls, npm exec ls, npm ls --logs-dir=out, npm ls --depth --logs-dir=out, npm config list]
