name: getpcaps
summary: Prints the capabilities of processes
source: libcap 2.66 --help
syntax: words
effect: read
operands: item*
flags: {text: -h|--help|--usage --verbose --ugly|--legacy --iab --license}
examples:
  allow: [getpcaps 1, getpcaps --iab 1 2]
