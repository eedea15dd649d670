name: dnf
aliases: yum dnf-3 dnf4 dnf5
summary: Installs and queries RPM packages
source: dnf 4.14.0, dnf(8) and the aliases in dnf/cli/commands. The flags of dnf5 are unverified
syntax: exact
input: answers
# A query first refreshes stale lists from the configured repositories, and may offer to import their signing keys.
needs: network
caches: /var/cache/dnf /var/cache/libdnf5 /var/cache/yum
env: {unsafe: DNF_VAR_*}
groups:
  query:
    when:
      - {flag: -y, adds: opaque, why: accepts a repository's new signing key, instead: use `--assumeno` in its place}
global:
  flags:
    text: >-
      -4 -6 --advisory|--advisories= --assumeno -b|--best --nobest --bugfix --bz|--bzs= -C|--cacheonly --color=
      --cve|--cves= --disableexcludes= --disableplugin= --disablerepo= --enablerepo= --enhancement -x|--exclude=
      --newpackage --noplugins --obsoletes -q|--quiet --refresh --repo|--repoid= --sec-severity|--secseverity=
      --security --showduplicates -v|--verbose --version -h|--help -y|--assumeyes --skip-broken --allowerasing
    writes: --debugsolver --downloaddir|--destdir=
    runs: -c|--config= --setopt= --enableplugin= --installroot=
    connects: --repofrompath= --releasever=
  when:
    - {argument: '*://*', adds: connects, why: fetches a URL}
when:
  - {flag: --version|--help, effect: read}
commands:
  list|ls info|if:
    effect: read
    use: query
    operands: item*
    flags: {text: --all --installed --available --extras --recent --upgrades|--updates --autoremove}
  search|se provides|whatprovides: {effect: read, use: query, operands: item*, flags: {text: --all}}
  repolist repoinfo: {effect: read, use: query, operands: item*, flags: {text: --all --enabled --disabled}}
  deplist: {effect: read, use: query, operands: item*}
  check-update|check-upgrade: {effect: read, use: query, operands: item*, flags: {text: --changelogs}}
  check: {effect: read, use: query, flags: {text: --dependencies --duplicates --obsoleted --provides}}
  updateinfo:
    effect: read
    use: query
    operands: item*
    flags: {text: --summary --list --info --all --available --installed --updates}
  repoquery:
    effect: read
    use: query
    operands: item*
    flags:
      text: >-
        -a|--all --arch= --duplicates --unneeded --available --extras --installed --installonly --latest-limit= --recent
        --unsatisfied --upgrades --userinstalled -f|--file= --whatdepends= --whatconflicts= --whatobsoletes=
        --whatprovides= --whatrecommends= --whatrequires= --alldeps --exactdeps -i|--info -l|--list -s|--source
        --changelogs --conflicts --depends --provides --recommends --requires --tree --deplist --nvr --nevra --envra
        --recursive --resolve --querytags
      opaque: --qf|--queryformat=  # a Python format string
  history:
    effect: read
    commands:
      list info userinstalled: {effect: read, operands: item*, flags: {text: --reverse}}
      redo replay rollback undo: {effect: run}
      store: {effect: write}
  clean makecache: {effect: write}
  install|in|localinstall|install-n|install-na|install-nevra: {effect: run, operands: item*}
  remove|rm|erase|remove-n|remove-na|remove-nevra|erase-n|erase-na|erase-nevra: {effect: run, operands: item*}
  upgrade|up|update|upgrade-to|update-to|localupdate: {effect: run, operands: item*}
  upgrade-minimal|update-minimal|up-min: {effect: run, also: dnf upgrade, operands: item*}
  reinstall|rei downgrade|dg distro-sync|distrosync|distribution-synchronization|dsync: {effect: run, operands: item*}
  autoremove|autoremove-n|autoremove-na|autoremove-nevra:
    effect: run
    operands: item*
    when:
      - {operand: '*', also: dnf remove}
  swap:
    effect: run
    operands: item*
    when:
      - {also: dnf remove}
      - {also: dnf install}
  group|groups|grp module:
    operands: text*
    commands:
      list info summary provides:
        effect: read
        use: query
        operands: item*
        flags: {text: --hidden --installed --available --ids --enabled --disabled --profile --all}
      install: {effect: run, also: dnf install, operands: item*}
      remove|erase: {effect: run, also: dnf remove, operands: item*}
      upgrade|update: {effect: run, also: dnf upgrade, operands: item*}
  grouplist: {same_as: group list}
  groupinfo: {same_as: group info}
  groupinstall|groupupdate: {same_as: group install}
  groupremove|grouperase: {same_as: group remove}
  shell|sh: {effect: run, input: commands, operands: opaque}
examples:
  allow:
    - dnf list installed
    - yum list --installed kernel
    - dnf -q repolist
    - dnf check-update --security
    - dnf history info 3
    - dnf --assumeno list installed
    - dnf ls installed
    - dnf group list --installed
    - dnf module list nodejs
    - yum deplist curl
  refuse:
    - dnf install -y curl
    - yum update
    - dnf history undo 3
    - dnf list --setopt=pluginpath=.
    - dnf repoquery https://example.com/a.rpm
    - dnf -y repolist
    - yes | dnf check-update
    - echo y | yum list
    - dnf erase nginx
    - dnf module enable nodejs
    - dnf group mark install core
