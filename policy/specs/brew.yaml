name: brew
summary: Installs and queries Homebrew packages
source: Homebrew, brew(1) at commit 02412e8
# The first word is the command, even if it starts with a dash.
syntax: none
needs: network scratch
caches: ~/.cache/Homebrew $HOMEBREW_CACHE
env:
  uses: HOMEBREW_PREFIX HOMEBREW_CELLAR HOMEBREW_REPOSITORY HOMEBREW_CACHE HOMEBREW_API_DOMAIN HOMEBREW_NO_ANALYTICS
  sets: HOMEBREW_NO_AUTO_UPDATE=1
  safe: HOMEBREW_NO_AUTO_UPDATE HOMEBREW_NO_ENV_HINTS
groups:
  query:
    flags: {text: --formula --cask -q|--quiet -v|--verbose -h|--help}
    when:
      - {operand: '*/* *:* *.rb *.json *.tar.gz', adds: opaque, why: may name Ruby code to load or a tap to fetch}
  depends:
    flags:
      text: >-
        --installed --missing --include-implicit --include-build --include-optional --include-test --skip-recommended
commands:
  --version|-v --help|-h config|--config casks formulae: {effect: read}
  --prefix --cellar --caskroom --cache --repository|--repo: {effect: read, syntax: exact, use: query, operands: item*}
  list|ls:
    effect: read
    syntax: exact
    use: query
    operands: item*
    flags:
      text: >-
        --full-name --versions --multiple --pinned --installed-on-request --installed-as-dependency --poured-from-bottle
        --built-from-source -1 -l -r -t
  info|abv:
    effect: read
    syntax: exact
    use: query
    operands: item*
    flags: {text: --analytics --days= --category= --json=? --installed --variations --sizes, runs: --github}
  search:
    effect: read
    syntax: exact
    operands: text*
    flags: {text: --formula --cask --desc}
    when:
      - {operand: '[!/]*/* /*[!/] *.rb *.json', adds: opaque, why: may name Ruby code to load or a tap to fetch}
  desc:
    effect: read
    syntax: exact
    use: query
    operands: item*
    flags: {text: -s|--search -n|--name -d|--description}
  deps:
    effect: read
    syntax: exact
    use: query depends
    operands: item*
    flags:
      text: >-
        -n|--topological -1|--direct --union --full-name --include-requirements --tree --prune --annotate --for-each
        --HEAD
      runs: --graph
  uses: {effect: read, syntax: exact, use: query depends, operands: item*, flags: {text: --recursive}}
  leaves: {effect: read, syntax: exact, flags: {text: -r|--installed-on-request -p|--installed-as-dependency}}
  missing: {effect: read, syntax: exact, use: query, operands: item*}
  options: {effect: read, syntax: exact, use: query, operands: item*, flags: {text: --compact --installed}}
  outdated:
    effect: read
    syntax: exact
    use: query
    operands: item*
    flags: {text: --json=? -g|--greedy --greedy-latest --greedy-auto-updates}
  doctor|dr: {effect: read, syntax: exact, flags: {text: --list-checks -v|--verbose}}
  commands: {effect: read, syntax: exact, flags: {text: -q|--quiet --include-aliases}}
  shellenv: {effect: read, operands: text}
  tap-info: {effect: read, syntax: exact, operands: item*, flags: {text: --installed --json=?}}
  tap:
    effect: write
    when:
      - {no_operand: '*', effect: read}
  services:
    effect: read
    syntax: exact
    needs: network local scratch
    commands:
      list: {effect: read, flags: {text: --json}}
      info: {effect: read, use: query, operands: item*, flags: {text: --all --json}}
      run start restart: {effect: run, operands: item*}
      stop kill cleanup: {effect: write, operands: item*}
  install reinstall upgrade uninstall|remove|rm postinstall: {effect: run, syntax: exact, operands: item*}
  bundle update|up update-reset docs home: {effect: run, syntax: exact}
  link|ln unlink pin unpin untap fetch migrate: {effect: write, syntax: exact, operands: item*}
  autoremove cleanup analytics alias unalias developer completions tab: {effect: write, syntax: exact}
examples:
  allow:
    - brew --version
    - brew --prefix openssl@3
    - brew list --versions
    - brew info --json=v2 jq
    - brew search postgres
    - brew deps --tree git
    - brew outdated
    - brew services list
    - brew tap
  refuse:
    - brew install jq
    - brew update
    - brew info ./x.rb
    - brew info --github jq
    - brew --prefix owner/tap/jq
    - brew tap owner/tap
    - brew services start redis
    - brew bundle list
