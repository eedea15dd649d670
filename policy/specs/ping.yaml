name: ping
aliases: ping4 ping6
summary: Sends echo requests to a host
source: iputils 20221126, ping(8)
syntax: exact
effect: network
needs: network
operands: host*
flags:
  text: >-
    -4 -6 -a -B -d -C -D -h -L -n -O -q -r -R -U -v -V -c= -e= -F= -i= -I= -m= -M= -N= -w= -W= -p= -Q= -s= -S= -t=
    -T=
  opaque: -f -l=  # floods
  beyond-reach: -A -b
when:
  - {flag: -i, not_value: '[1-9]* 0.[2-9]*', adds: beyond-reach, why: floods the host}
  - {flag: -i, value: '*[!0-9.]*', adds: beyond-reach, why: may flood the host}
examples:
  refuse: [ping -c 1 example.com]
