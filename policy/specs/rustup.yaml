name: rustup
summary: Installs and selects Rust toolchains
source: rustup 1.29.0, the --help of each command
loads: rust-toolchain.toml:path rust-toolchain:/
syntax: exact
env: {uses: CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN, unsafe: RUSTUP_DIST_SERVER RUSTUP_UPDATE_ROOT}
global:
  flags: {text: -v|--verbose -q|--quiet}
  use: kubectl/help
flags: {text: -V|--version}
when:
  - {flag: --version, effect: read}
commands:
  show:
    effect: read
    commands:
      active-toolchain home profile: {effect: read}
  toolchain:
    commands:
      list: {effect: read}
      install uninstall link: {effect: write, operands: item*}
  target component:
    commands:
      list: {effect: read, flags: {text: --installed --toolchain=}}
      add remove: {effect: write, operands: item*, flags: {text: --toolchain=}}
  override:
    commands:
      list: {effect: read}
      set unset: {effect: write}
  default:
    effect: write
    when:
      - {no_operand: '*', effect: read}
  which: {effect: read, operands: item, flags: {text: --toolchain=}}
  completions help: {effect: read, operands: text*}
  # `check` downloads into rustup's own directory.
  install uninstall update self set check: {effect: write}
  run:
    effect: run
    local: true
    syntax: exact ordered
    when:
      - {operand: publish install uninstall yank login logout owner, local: false}
  doc man: {effect: run}
examples:
  allow:
    - rustup show
    - rustup show active-toolchain
    - rustup toolchain list -v
    - rustup target list --installed
    - rustup default
    - rustup which cargo
  refuse: [rustup default nightly, rustup update, rustup target add wasm32-wasip1, rustup run stable sh, rustup doc]
