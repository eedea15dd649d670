name: netstat
summary: Lists sockets, routes and interface counters
source: net-tools 2.10, option table; the usual flags of macOS
effect: read
needs: network processes
operands: text
flags:
  text: >-
    --ax25 --x25 --ip --ipx --appletalk --netrom --inet --inet6 --ddp --rose --unix --bluetooth --tcpip -4 -6
    -i|--interfaces -r|--route -M|--masquerade -A|--protocol= -t|--tcp -S|--sctp -u|--udp -U|--udplite -w|--raw -x
    -2|--l2cap -f|--rfcomm -l|--listening -a|--all -o|--timers -c|--continuous -e|--extend -p|--programs -v|--verbose
    -s|--statistics -W|--wide -n|--numeric --numeric-hosts --numeric-ports --numeric-users -N|--symbolic -C|--cache
    -F|--fib -g|--groups -Z|--context -b -d -h|--help -V|--version
examples:
  allow: [netstat -tulpn, netstat -rn, netstat -s]
  refuse: [netstat --unknown]
