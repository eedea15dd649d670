name: mise
summary: Installs and selects versions of tools, and runs tasks
source: mise 2026.4.3, the -h of each command
loads: mise.toml:exec .mise.toml:exec mise.toml:source .mise.toml:source
syntax: exact
# It evaluates a project's templates only once a person has trusted that project.
env: {uses: MISE_DATA_DIR MISE_CONFIG_DIR MISE_STATE_DIR MISE_CACHE_DIR, unsafe: MISE_YES MISE_TRUSTED_CONFIG_PATHS}
local: true
groups:
  query:
    flags: {text: -q|--quiet -v|--verbose -h|--help, opaque: -C|--cd= -E|--env= -y|--yes}
flags: {text: -V|--version -h|--help, opaque: -C|--cd= -E|--env= -y|--yes}
when:
  - {flag: --version|--help, effect: read}
  - operand: i u up rm unuse link plugins plugin settings set unset self-update implode reshim sync env e token
    local: false
commands:
  ls|list:
    effect: read
    use: query
    operands: item*
    flags:
      text: >-
        -c|--current -g|--global -i|--installed -J|--json -l|--local -m|--missing --all-sources --no-header --prefix=
        --prunable
  current where: {effect: read, use: query, operands: item}
  which: {effect: read, use: query, operands: item, flags: {text: -t|--tool= --plugin --version}}
  registry: {effect: read, use: query, operands: item, flags: {text: -b|--backend= --hide-aliased -J|--json}}
  version: {effect: read}
  run exec: {effect: run}
  install use upgrade: {effect: run, local: false}
  uninstall trust prune: {effect: write, local: false}
examples:
  allow: [mise ls --current, mise which node, mise where node@22, mise --version]
  refuse: [mise install, mise run ls, mise ls -y, mise env, mise trust, mise build]
