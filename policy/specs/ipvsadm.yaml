name: ipvsadm
summary: Shows or changes the kernel's virtual server table
source: ipvsadm 1.31, ipvsadm(8)
syntax: exact
effect: read
needs: local
flags:
  text: >-
    -L|-l|--list -S|--save -h|--help -n|--numeric -c|--connection --timeout --daemon --stats --rate --thresholds
    --persistent-conn --tun-info --sort --nosort --exact -6|--ipv6 -t|--tcp-service= -u|--udp-service=
    -f|--fwmark-service= -A|--add-service -E|--edit-service -D|--delete-service -C|--clear -R|--restore -a|--add-server
    -e|--edit-server -d|--delete-server -Z|--zero
when:
  - {flag: -A|-E|-D|-C|-R|-a|-e|-d|-Z, effect: write}
  - {argument: '*.*[a-zA-Z]*', adds: connects, why: looks up a host name}
examples:
  allow: [ipvsadm -Ln --stats, 'ipvsadm -L -n -t 10.96.0.1:443']
  refuse: [ipvsadm -C, ipvsadm -LZ, ipvsadm --set 1 1 1, 'ipvsadm -L -t example.com:80']
