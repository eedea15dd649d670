name: zypper
summary: Installs and queries RPM packages on SUSE
source: zypper 1.14.42, zypper(8)
syntax: exact
input: answers
# As root, a query first refreshes stale lists from the configured repositories.
needs: network scratch
caches: /var/cache/zypp
env: {unsafe: ZYPP_*}
groups:
  query:
    flags: {text: -h|--help}
    when:
      - {argument: '*:/*', adds: connects, why: may name a URL}
  repository: {flags: {text: -r|--repo=}}
  installed: {flags: {text: -i|--installed-only -u|--not-installed-only}}
  relations: {flags: {text: --provides --requires --conflicts --obsoletes --recommends --suggests --supplements}}
  listing:
    flags:
      text: >-
        -p|--priority -E|--show-enabled-only -U|--sort-by-uri -P|--sort-by-priority -N|--sort-by-name -u|--uri
        -d|--details
flags:
  text: >-
    -h|--help -V|--version -v|--verbose -q|--quiet --color --no-color -A|--no-abbrev -t|--terse -s|--table-style=
    -n|--non-interactive -x|--xmlout -i|--ignore-unknown --disable-repositories --no-refresh --no-cd --no-remote
  writes: -C|--cache-dir= --raw-cache-dir= --solv-cache-dir= --pkg-cache-dir= --gpg-auto-import-keys
  runs: -c|--config= -D|--reposd-dir= -R|--root= --installroot=
  connects: -p|--plus-repo= --plus-content= --releasever=
  opaque: --no-gpg-checks
when:
  - {flag: --version|--help, effect: read}
commands:
  search|se:
    effect: read
    use: query repository installed relations
    operands: item*
    flags:
      text: >-
        --match-substrings --match-words -x|--match-exact --provides-pkg --requires-pkg --recommends-pkg
        --supplements-pkg --conflicts-pkg --obsoletes-pkg --suggests-pkg -n|--name -f|--file-list
        -d|--search-descriptions -C|--case-sensitive -t|--type= --sort-by-name --sort-by-repo -s|--details -v|--verbose
  info|if: {effect: read, use: query repository relations, operands: item*, flags: {text: -t|--type=}}
  what-provides|wp: {effect: read, use: query, operands: item}
  packages|pa:
    effect: read
    use: query repository installed
    operands: item*
    flags: {text: --orphaned --suggested --recommended --unneeded}
  patches|pch patterns|pt products|pd: {effect: read, use: query repository installed, operands: item*}
  list-updates|lu: {effect: read, use: query repository, flags: {text: -t|--type= -a|--all --best-effort}}
  list-patches|lp:
    effect: read
    use: query repository
    flags:
      text: >-
        --bugzilla=? --cve=? --issue=? --date= -g|--category= --severity= -a|--all --with-optional --without-optional
  patch-check|pchk:
    effect: read
    use: query repository
    flags: {text: --updatestack-only --with-optional --without-optional}
  repos|lr:
    effect: read
    use: query listing
    operands: item*
    flags: {text: -a|--alias -n|--name -r|--refresh -A|--sort-by-alias, writes: -e|--export=}
  services|ls: {effect: read, use: query listing, flags: {text: -r|--with-repos}}
  locks|ll: {effect: read, use: query, flags: {text: -m|--matches -s|--solvables}}
  versioncmp|vcmp: {effect: read, operands: text text, flags: {text: -m|--match}}
  targetos|tos: {effect: read}
  install|in remove|rm update|up source-install|si: {effect: run, operands: item*}
  dist-upgrade|dup patch verify|ve install-new-recommends|inr purge-kernels: {effect: run}
  shell|sh: {effect: run, input: commands}
  refresh|ref clean|cc addrepo|ar removerepo|rr renamerepo|nr modifyrepo|mr download source-download: {effect: write}
  addservice|as removeservice|rs modifyservice|ms refresh-services|refs: {effect: write}
  addlock|al removelock|rl cleanlocks|cl: {effect: write}
examples:
  allow: [zypper se -i nginx, zypper -n info nginx, zypper lu, zypper lr -d, zypper lp -g security]
  refuse:
    - zypper in nginx
    - zypper ref
    - zypper lr -e out.repo
    - zypper -p https://example.com se a
    - zypper se -r https://example.com a
    - zypper --gpg-auto-import-keys lu
    - zypper -c x.conf se a
    - yes | zypper lu
