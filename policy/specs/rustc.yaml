name: rustc
summary: Compiles Rust
source: rustc 1.95.0, --help -v
loads: rust-toolchain.toml:path rust-toolchain:/
syntax: exact
effect: run
local: true
env: {uses: CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN}
operands: text*
flags: {text: -V|--version -v|--verbose -h|--help --explain= --print= --target= --color= --edition=}
when:
  - {flag: --version|--help|--explain|--print, no_operand: '*', effect: read}
  - {flag: --print, value: '*=*', adds: writes, why: names a file to write}
  - {argument: '@*', adds: opaque, why: names a file of more arguments}
examples:
  allow:
    - rustc --version
    - rustc -vV
    - rustc --explain E0502
    - rustc --print sysroot
    - rustc --print cfg --target wasm32-wasip1
  refuse:
    - rustc main.rs
    - rustc --print link-args main.rs
    - rustc --print link-args -
    - rustc --print cfg=out
    - rustc --print @more
    - rustc -V -Z codegen-backend=./x.so
