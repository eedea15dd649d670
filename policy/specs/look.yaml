name: look
summary: Prints the lines that start with a string
source: util-linux 2.38.1 --help
effect: read
operands: text file*
flags: {text: -a|--alternative -d|--alphanum -f|--ignore-case -t|--terminate= -h|--help -V|--version}
examples:
  allow: [look sock, look -f abc words.txt]
  refuse: [look root /etc/shadow]
