name: apk
summary: Installs and queries Alpine packages
source: apk-tools 3, apk(8), apk-info(8) and apk-list(8)
syntax: exact
needs: network
env: {unsafe: APK_CONFIG}
global:
  flags:
    text: -q|--quiet -v|--verbose -V|--version -h|--help --no-cache --no-network --no-progress --print-arch
    writes: -U|--update-cache --cache-dir= --cache-max-age=
    connects: -X|--repository= --repositories-file= --repository-config=
    opaque: -p|--root= --keys-dir= --allow-untrusted
when:
  - {flag: --version|--help|--print-arch, effect: read}
commands:
  info:
    effect: read
    operands: item*
    flags:
      text: >-
        -a|--all -d|--description -e|--exists|--installed -L|--contents -P|--provides -r|--rdepends -R|--depends
        -s|--size -w|--webpage -W|--who-owns --install-if --license --replaces --rinstall-if -t|--triggers
  list:
    effect: read
    operands: item*
    flags: {text: -I|--installed -O|--orphaned -a|--available -u|--upgradable -o|--origin -d|--depends -P|--providers}
  search policy version stats dot: {effect: read, operands: item*}
  update cache fetch: {effect: write}
  add del fix upgrade: {effect: run, operands: item*}
examples:
  allow: [apk info -v, apk info -L curl, apk list -I, apk policy curl]
  refuse: [apk add curl, apk update, apk -U list, 'apk search -X https://example.com curl']
