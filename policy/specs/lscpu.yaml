name: lscpu
summary: Describes the CPUs
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
flags:
  text: >-
    -a|--all -b|--online -B|--bytes -C|--caches=? -c|--offline -e|--extended=? -J|--json -p|--parse=? -r|--raw
    -y|--physical -x|--hex --annotate=? --output-all --hierarchic=? -H|--list-columns --arm-id=? --arm-model= -h|--help
    -V|--version
  name: -s|--sysroot=
examples:
  allow: [lscpu, 'lscpu -e=CPU,NODE']
  refuse: [lscpu --unknown]
