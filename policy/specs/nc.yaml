name: nc
aliases: netcat
summary: Opens a connection to a port
source: OpenBSD netcat 1.219, nc(1)
syntax: exact
effect: network
needs: network
operands: host port*
flags:
  text: -4 -6 -b -C -D -d -h -N -n -r -S -t -v -z -I= -i= -M= -m= -O= -p= -q= -s= -T= -V= -W= -w=
  connects: -U -x= -X= -P= --unixsock --proxy=
  opaque: -l|--listen -k -F
  # Other programs that are installed as `nc` have these.
  runs: -e|--exec= -c|--sh-exec= --lua-exec=
  writes: -o|--output= --hex-dump= -Z
  beyond-reach: -u
when:
  - {no_flag: -z, adds: beyond-reach, why: sends its input to the host, instead: add `-z` to only try the port}
examples:
  refuse: [nc -zv example.com 443, nc -l 8080, nc -e /bin/sh example.com 80]
