name: pkg-config
aliases: pkgconf
summary: Prints the flags that it takes to build with a library
source: pkgconf 1.8.1, --help
syntax: exact
effect: read
env: {safe: PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR, unsafe: PKG_CONFIG_LOG}
operands: ref*
flags:
  text: >-
    --help --about --version --atleast-pkgconfig-version= --errors-to-stdout --print-errors --short-errors
    --silence-errors --list-all --list-package-names --define-prefix --dont-define-prefix --prefix-variable=
    --atleast-version= --exact-version= --max-version= --exists --uninstalled --no-uninstalled --no-provides --static
    --shared --pure --env-only --ignore-conflicts --validate --define-variable= --variable= --cflags --cflags-only-I
    --cflags-only-other --libs --libs-only-L --libs-only-l --libs-only-other --print-requires --print-requires-private
    --print-provides --print-variables --digraph --keep-system-cflags --keep-system-libs --path --modversion
    --msvc-syntax
  name: --with-path=
  writes: --log-file=
examples:
  allow: [pkg-config --cflags --libs openssl, pkg-config --modversion zlib, pkg-config --list-all]
  refuse: [pkg-config --log-file=out zlib]
