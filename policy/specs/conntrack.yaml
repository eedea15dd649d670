name: conntrack
summary: Shows and changes tracked connections
source: conntrack-tools 1.4.7, option tables
syntax: exact
effect: write
needs: local
operands: text
flags:
  text: >-
    -L|--dump -G|--get -E|--event -C|--count|--counter -S|--stats -V|--version -h|--help -I|--create -A|--add
    -D|--delete -U|--update -F|--flush -s|--orig-src|--src= -d|--orig-dst|--dst= -r|--reply-src= -q|--reply-dst=
    -p|--proto|--protonum= -t|--timeout= -u|--status= -e|--event-mask= --mask-src= --mask-dst= -m|--mark= -f|--family=
    -n|--src-nat=? -g|--dst-nat=? -j|--any-nat=? -o|--output= -b|--buffer-size= -w|--zone= -l|--label=
    --sport|--orig-port-src= --dport|--orig-port-dst= --reply-port-src= --reply-port-dst= --state=
  writes: -z|--zero
  opaque: -R|--load-file=
when:
  - {flag: -L|-G|-E|-C|-S|-V|-h, no_flag: -I -A -D -U -F, effect: read}
examples:
  allow: [conntrack -S, conntrack -C, conntrack -L -p tcp --dport 443, conntrack -L expect]
  refuse: [conntrack -F, conntrack -D -s 10.0.0.1, conntrack -L -z, conntrack -Lz, conntrack -L -R cmds]
