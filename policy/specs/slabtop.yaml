name: slabtop
summary: Shows the kernel's slab caches
source: procps 4.0.2, slabtop(1)
effect: read
flags: {text: -d|--delay= -s|--sort= -o|--once -V|--version -h|--help}
examples:
  allow: [slabtop -o -s c]
