name: yarn
aliases: yarnpkg
summary: Installs JavaScript packages and runs their scripts
source: its version and help flags, and the words that make it publish or log in
loads: .yarnrc.yml .yarnrc
env: {uses: COREPACK_HOME VOLTA_HOME, caches: YARN_GLOBAL_FOLDER}
local: true
syntax: exact
flags: {text: --version -v --help}
when:
  - {flag: --version|-v|--help, no_operand: '*', effect: read}
  - {operand: publish login logout global link unlink owner team whoami, effect: run, local: false}
examples:
  allow: [yarn --version, yarn -v]
  refuse: [yarn, yarn publish, yarn test --version, yarn test --help]
