name: cargo
summary: Builds and queries Rust packages
source: cargo 1.95.0, the --help of each command
loads: rust-toolchain.toml:path rust-toolchain:/ .cargo/config.toml:rustc .cargo/config.toml:credential .cargo/config
syntax: exact
# A project's .cargo/config.toml can name the compiler that a query asks for its version. So no read may write to
# Cargo's caches, which hold code, and those that start the compiler have no network.
secrets: [--token=]
env:
  caches: CARGO_HOME
  uses: CARGO_HOME CARGO_TARGET_DIR RUSTUP_HOME RUSTUP_TOOLCHAIN
  safe: CARGO_TERM_COLOR
  unsafe: RUSTC RUSTC_WRAPPER RUSTC_WORKSPACE_WRAPPER RUSTFLAGS CARGO_BUILD_* CARGO_ALIAS_* CARGO_REGISTR*
local: true
groups:
  common:
    flags: {text: -v|--verbose -q|--quiet --color= --locked --offline --frozen -h|--help, runs: --config= -Z=}
  manifest: {flags: {file: --manifest-path=}}
  features: {flags: {text: -F|--features= --all-features --no-default-features}}
  registry: {flags: {connects: --index= --registry=}}
  build:
    flags:
      text: >-
        -v|--verbose -q|--quiet --color= --locked --offline --frozen -p|--package= --workspace --exclude= --all --lib
        --bins --bin= --examples --example= --tests --test= --benches --bench= --all-targets -j|--jobs= -r|--release
        --profile= --target= --message-format= --no-run --no-fail-fast --doc --keep-going --target-dir= --timings=?
        --manifest-path= --ignore-rust-version --future-incompat-report --no-deps --document-private-items --open
        --allow-dirty --allow-staged --allow-no-vcs --crate-type=
      runs: --config= -Z=
use: common
flags: {text: -V|--version --list --explain=, opaque: -C=}
when:
  - {flag: --version|--list|--explain|--help, effect: read}
commands:
  version: {effect: read, use: common}
  help:
    operands: text
    when:
      # For any other name it starts a plugin.
      - {no_operand: '*', effect: read}
      - {operand: add build check doc install metadata publish run test tree update, effect: read}
  tree:
    effect: read
    use: common manifest features
    flags:
      text: >-
        -e|--edges= -i|--invert= --prune= --depth= --prefix= --no-dedupe -d|--duplicates --charset= -f|--format=
        -p|--package= --workspace --exclude= --target=
  metadata:
    effect: run  # it unpacks the dependencies of every platform
    use: common manifest features
    flags: {text: --filter-platform= --no-deps --format-version=}
    when:
      - {flag: --no-deps|--offline|--frozen|--help, effect: read}
  locate-project: {effect: read, use: common manifest, flags: {text: --workspace --message-format=}}
  pkgid: {effect: read, use: common manifest, operands: item, flags: {text: -p|--package=}}
  read-manifest verify-project: {effect: read, use: common manifest}
  search: {effect: read, needs: network, use: common registry, operands: text*, flags: {text: --limit=}}
  # Even with --list, it opens its records for writing.
  install:
    effect: run
    local: false
    use: kubectl/help
    operands: item*
    flags: {text: --version= -f|--force --locked}
  build|b check|c test|t bench doc|d run|r fix rustc rustdoc: {effect: run, use: kubectl/help build features}
  package: {effect: run, use: kubectl/help}
  publish: {effect: run, local: false, use: kubectl/help}
  # These are programs of their own.
  clippy: {effect: run, use: build features, flags: {text: --fix}}
  fmt: {effect: run, flags: {text: -q|--quiet -v|--verbose -p|--package= --manifest-path= --all --check}}
  miri nextest: {effect: run, syntax: none}
  # rustup takes this word for a toolchain, which it may first install.
  '+*':
    effect: run
    syntax: none
    also: cargo
    when:
      - {operand: install uninstall publish yank login logout owner, local: false}
  # Each of these starts the toolchain, the compiler or the credential provider that the project names.
  add remove|rm update info: {effect: run, use: kubectl/help, operands: item*}
  clean fetch generate-lockfile init new vendor: {effect: run, use: kubectl/help}
  uninstall yank: {effect: run, local: false, use: kubectl/help, operands: item*}
  login logout owner: {effect: run, local: false, use: kubectl/help}
  config report: {}
examples:
  allow:
    - cargo --version
    - cargo --list
    - cargo tree -i serde --depth 2 -e features
    - cargo tree -d --workspace
    - cargo metadata --no-deps --format-version 1
    - cargo locate-project --workspace
    - cargo search serde --limit 5
    - cargo build --help
    - cargo help test
  refuse:
    - cargo check
    - cargo clippy
    - cargo metadata
    - cargo update
    - cargo install ripgrep
    - cargo run -- --help
    - cargo run app --help
    - cargo help xtask
    - cargo xtask --help
    - cargo --config build.rustc=./x tree
    - cargo tree -Z unstable-options
    - cargo search a --index https://example.com
    - cargo +nightly tree
