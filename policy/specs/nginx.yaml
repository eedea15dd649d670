name: nginx
summary: A web server
source: nginx 1.22.1, nginx(8)
syntax: exact
effect: run
flags:
  text: -v -V -h|-? -q -t -T -s= -c= -e= -g= -p=
when:
  # Testing a configuration loads its modules, and creates its logs and folders.
  - {flag: -v|-V|-h, no_flag: -t -T -s -c -e -g -p, effect: read}
examples:
  allow: [nginx -v, nginx -V]
  refuse: [nginx, nginx -t, nginx -vT, nginx -s reload]
