name: col
summary: Removes overstrikes and reverse line feeds from its input
source: util-linux 2.38.1 --help
effect: read
flags: {text: -b|--no-backspaces -f|--fine -p|--pass -h|--tabs -x|--spaces -l|--lines= -H|--help -V|--version}
examples:
  allow: [man ls | col -bx]
