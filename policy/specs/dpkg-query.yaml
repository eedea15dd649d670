name: dpkg-query
summary: Queries installed Debian packages
source: dpkg 1.21.23, dpkg-query(1)
syntax: exact ordered
effect: read
env: {unsafe: DPKG_*}
operands: item*
flags:
  text: >-
    -l|--list -W|--show -s|--status -L|--listfiles --control-list --control-show -c|--control-path -S|--search
    -p|--print-avail --load-avail --no-pager -f|--showformat= --help --version
  name: --admindir= --root=
examples:
  allow: ["dpkg-query -W -f='${Version}' curl", dpkg-query -L curl]
  refuse: [dpkg-query --unknown]
