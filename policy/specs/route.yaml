name: route
summary: Shows and changes routes
source: net-tools 2.10, option table
effect: read
needs: local
flags:
  text: >-
    -4 -6 --inet --inet6 -e|--extend -v|--verbose -n|--numeric -N|--symbolic -A|--protocol= -C|--cache -F|--fib
    -h|--help -V|--version
commands:
  add del|delete flush: {effect: write}
examples:
  allow: [route -n, route -6 -ne]
  refuse: [route add default gw 10.0.0.1, route -n del default]
