name: getsebool
summary: Shows SELinux booleans
source: libselinux 3.4, getsebool(8)
effect: read
operands: item*
flags: {text: -a}
examples:
  allow: [getsebool -a, getsebool httpd_can_network_connect]
