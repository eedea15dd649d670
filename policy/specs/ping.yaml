name: ping
aliases: ping4 ping6
summary: Sends echo requests to a host
source: iputils 20221126, ping(8)
syntax: exact
effect: network
needs: network
operands: item*
flags:
  text: >-
    -4 -6 -a -A -b -B -d -C -D -h -L -n -O -q -r -R -U -v -V -c= -e= -F= -i= -I= -m= -M= -N= -w= -W= -p= -Q= -s= -S= -t=
    -T=
  opaque: -f -l=  # floods
examples:
  refuse: [ping -c 1 example.com]
