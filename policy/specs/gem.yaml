name: gem
summary: Installs and queries Ruby packages
source: RubyGems 4.0.16, `gem help` for each command
syntax: exact
caches: ~/.gem/specs ~/.cache/gem/specs ~/.local/share/gem/specs
env:
  uses: GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION
  unsafe: GEMRC RUBYGEMS_GEMDEPS RUBYGEMS_HOST
  caches: GEM_HOME GEM_SPEC_CACHE BUNDLE_USER_HOME
local: true
groups:
  common:
    flags: {text: -h|--help -V|--verbose -q|--quiet --silent --norc, runs: --config-file=}
  remote:
    flags: {text: -l|--local -r|--remote -b|--both --prerelease --no-prerelease, connects: -s|--source=}
flags: {text: -v|--version -h|--help, opaque: -C=}
when:
  - {flag: --version|--help, effect: read}
commands:
  list search info:
    effect: read
    needs: network
    use: common remote
    operands: item*
    flags:
      text: >-
        -i|--installed --no-installed -I -v|--version= -d|--details --no-details --versions --no-versions -a|--all
        -e|--exact
  dependency:
    effect: read
    needs: network
    use: common remote
    operands: item*
    flags: {text: -v|--version= --platform= -R|--reverse-dependencies --pipe}
  specification|spec:
    effect: read
    needs: network
    use: common remote
    operands: ref text
    flags: {text: -v|--version= --platform= --all --ruby --yaml}
  outdated: {effect: read, needs: network, use: common remote, flags: {text: --platform=}}
  contents:
    effect: read
    use: common
    operands: item*
    flags: {text: -v|--version= --all -l|--lib-only --prefix --no-prefix --show-install-dir, runs: -s|--spec-dir=}
  which: {effect: read, use: common, operands: item*, flags: {text: -a|--all -g|--gems-first}}
  stale: {effect: read, use: common}
  help: {effect: read, operands: text}
  environment|env:
    effect: credentials  # a source's URL often holds a password
    operands: text
    when:
      - {operand: home gemhome gemdir path gempath user_gemhome user_gemdir version platform, effect: read}
  sources: {effect: credentials}
  install update pristine:
    effect: run
    operands: item*
    flags: {text: -v|--version= --user-install --system=?}
    when:
      - {flag: --user-install|--system, local: false}
  build rebuild exec open rdoc server: {effect: run}
  uninstall cleanup fetch unpack: {effect: write, operands: item*, flags: {text: -v|--version=}}
  yank push: {effect: write, local: false, operands: item*, flags: {text: -v|--version=}}
  check generate_index lock: {effect: write}
  cert mirror owner signin signout: {effect: write, local: false}
examples:
  allow: [gem list, gem list -i rails -v 7.1, gem search -e rails, gem contents rake, gem env home, gem outdated]
  refuse:
    - gem install rails
    - gem env
    - gem sources -a https://example.com
    - gem list -r -s https://example.com
    - gem list --config-file x
    - gem contents -s . rake
    - gem exec rails
