name: lsirq
summary: Lists interrupt counters
source: util-linux 2.38.1 --help
effect: read
flags: {text: -J|--json -P|--pairs -n|--noheadings -o|--output= -s|--sort= -S|--softirq -h|--help -V|--version}
examples:
  allow: [lsirq, lsirq -S -s TOTAL]
