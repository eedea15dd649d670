name: tokei
summary: Counts lines of code
source: tokei 14.0.0 --help
syntax: exact
effect: read
operands: tree*
walk: names
flags:
  text: >-
    -c|--columns= -e|--exclude= -f|--files --hidden -l|--languages --no-ignore --no-ignore-parent --no-ignore-dot
    --no-ignore-vcs -o|--output= --streaming= -s|--sort= -r|--rsort= -t|--types|--type= -C|--compact -n|--num-format=
    -h|--help -V|--version
  file: -i|--input=
  opaque: -v|--verbose  # its trace holds the lines that it counts
examples:
  allow: [tokei, tokei -s code -e target src, tokei -o json]
  refuse: [tokei -i /etc/shadow, tokei -vvv]
