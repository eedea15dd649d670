name: dpkg
summary: Installs and queries Debian packages
source: dpkg 1.21.23, --help
syntax: exact ordered
effect: run
env: {unsafe: DPKG_*}
operands: item*
flags:
  text: >-
    -l|--list -L|--listfiles -s|--status -S|--search -p|--print-avail -V|--verify -C|--audit --get-selections
    --yet-to-unpack --print-architecture --print-foreign-architectures --compare-versions -c|--contents -I|--info
    -f|--field --no-pager --robot --verify-format= --help --version -i|--install --unpack --configure -r|--remove
    -P|--purge -a|--pending -R|--recursive
  name: --admindir= --root=
  writes: >-
    --log= --set-selections --clear-selections --update-avail --merge-avail --clear-avail --add-architecture
    --remove-architecture -x|--extract -X|--vextract -A|--record-avail --instdir=
  runs: --pre-invoke= --post-invoke= --status-logger=
when:
  - {flag: -i|--unpack|--configure|-r|-P, effect: run}
  - {flag: -c|-I, effect: read, operands: file}
  - {flag: -f, effect: read, operands: file text*}
  - {flag: -l|-L|-s|-S|-p|-V|-C|--get-selections|--yet-to-unpack|--compare-versions, effect: read}
  - {flag: --print-architecture|--print-foreign-architectures|--help|--version, effect: read}
examples:
  allow: [dpkg -l, "dpkg -l 'linux-*'", dpkg -L curl, dpkg -S /usr/bin/ls, dpkg --print-architecture, dpkg -c app.deb]
  refuse:
    - dpkg -i app.deb
    - dpkg -r curl
    - dpkg -P -l
    - dpkg --configure -a
    - dpkg --pre-invoke=./x -l
    - dpkg -x app.deb out
    - dpkg -I app.deb ../../etc/shadow
