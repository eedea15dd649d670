name: apt
summary: Installs and queries Debian packages
source: apt 2.6.2, apt(8), apt-get(8) and apt-cache(8); the option tables and parser of 2.6.1
also: apt-get
syntax: exact
needs: scratch
env: {unsafe: APT_CONFIG, safe: DEBIAN_FRONTEND}
groups:
  changes:
    flags:
      text: >-
        -s!|--simulate|--just-print|--dry-run|--recon|--no-act=? -d!|--download-only=? --assume-no -f|--fix-broken
        -m|--fix-missing|--ignore-missing --purge --reinstall --autoremove|--auto-remove --only-upgrade
        --no-install-recommends --install-suggests --allow-downgrades --allow-unauthenticated --force-yes
        --allow-remove-essential --allow-change-held-packages -t|--target-release|--default-release=
        -V|--verbose-versions
      writes: --no-simulate|--no-just-print|--no-dry-run|--no-recon|--no-no-act --no-download-only
    when:
      # A switch takes the next word if it means no, in any letter case, or if strtol reads it as zero.
      - flag: -s|-d
        operand: >-
          [Nn][Oo] [Ff][Aa][Ll][Ss][Ee] [Oo][Ff][Ff] [Ww][Ii][Tt][Hh][Oo][Uu][Tt] [Dd][Ii][Ss][Aa][Bb][Ll][Ee]
          0 [0+-]*0 [[:space:]]*0
        adds: writes
        why: turns the flag before it off
      - {flag: -s|-d, not_operand: '?*', adds: writes, why: turns the flag before it off}
  # A query reads -s as apt-cache does, with a value, so `apt -s policy install jq` installs.
  query:
    when:
      - {flag: -s, adds: writes, why: takes the next word for a cache file to write}
global: {use: apt-cache/common changes, flags: {text: -y|--yes|--assume-yes}}
when:
  - {flag: --version|--help, effect: read}
commands:
  list:
    effect: read
    use: query
    operands: item*
    flags: {text: -i|--installed -u|--upgradable|--upgradeable -a|--all-versions --manual-installed}
  show showsrc search policy depends rdepends: {effect: read, use: apt-cache/query query, operands: item*}
  update: {effect: write}
  install:
    effect: run
    operands: item*
    when:
      - {flag: --reinstall, also: apt reinstall}
      - {operand: '?*-', also: apt remove}
  remove:
    effect: run
    operands: item*
    when:
      - {flag: --purge, also: apt purge}
  autoremove|auto-remove:
    effect: run
    operands: item*
    when:
      - {operand: '*', also: apt remove}
      - {flag: --purge, also: apt autopurge}
  reinstall: {effect: run, also: apt install --reinstall, operands: item*}
  purge: {effect: run, also: apt remove --purge, operands: item*}
  autopurge: {effect: run, also: apt autoremove --purge, operands: item*}
  full-upgrade|dist-upgrade: {effect: run, also: apt upgrade, operands: item*}
  upgrade satisfy build-dep source edit-sources: {effect: run, operands: item*}
  clean autoclean|auto-clean download: {effect: write, operands: item*}
examples:
  allow: [apt list --installed, apt list --upgradable -qq, apt show curl, apt policy curl]
  refuse:
    - apt update
    - apt install -y curl
    - apt list -o Dir::Cache::pkgcache=out
    - apt policy -s out
    - apt -s policy install jq
