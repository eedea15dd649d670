name: flatpak
summary: Installs, queries and runs desktop applications
source: flatpak 1.16.6, flatpak(1) and the page of each command
syntax: exact
needs: local
caches: ~/.cache/flatpak
groups:
  query:
    flags: {text: -u|--user --system --installation= -v|--verbose --ostree-verbose -h|--help}
  remote:
    flags: {text: --cached --runtime --app --arch=}
    when:
      - {operand: '*:*', adds: connects, why: may name a URL}
flags: {text: --version -h|--help --default-arch --supported-arches --gl-drivers --installations}
when:
  - {flag: --version|--help|--default-arch|--supported-arches|--gl-drivers|--installations, effect: read}
commands:
  list:
    effect: read
    use: query
    flags: {text: --arch= -d|--show-details --app --runtime -a|--all --app-runtime= --columns=}
  info:
    effect: read
    use: query
    operands: item text
    flags:
      text: >-
        --arch= -r|--show-ref -o|--show-origin -c|--show-commit -s|--show-size -m|--show-metadata --show-runtime
        --show-sdk -M|--show-permissions -e|--show-extensions -l|--show-location
      name: --file-access=
  remotes: {effect: read, use: query, flags: {text: -d|--show-details --show-disabled --columns=}}
  history: {effect: read, use: query, flags: {text: --since= --until= --reverse --columns=}}
  ps: {effect: read, flags: {text: --columns=}}
  search: {effect: read, needs: local network, use: query, operands: text, flags: {text: --columns=}}
  remote-ls:
    effect: read
    needs: local network
    use: query remote
    operands: item
    flags: {text: -d|--show-details -a|--all --updates --app-runtime= --columns=}
  remote-info:
    effect: read
    needs: local network
    use: query remote
    operands: item text
    flags: {text: --commit= --log -r|--show-ref -c|--show-commit -p|--show-parent -m|--show-metadata}
  run: {effect: run, syntax: exact ordered, flags: {runs: --command= --env= --filesystem= --runtime=}}
  enter build: {effect: run}
  install update uninstall: {effect: run, operands: item*}
  mask pin config repair kill override make-current remote-add remote-modify remote-delete: {effect: write}
examples:
  allow: [flatpak list --app, flatpak info org.gimp.GIMP, flatpak remotes -d, flatpak remote-ls --updates]
  refuse:
    - flatpak install org.gimp.GIMP
    - flatpak run org.gimp.GIMP --help
    - flatpak override --filesystem=host org.gimp.GIMP
    - flatpak remote-ls https://example.com
