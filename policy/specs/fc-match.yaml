name: fc-match
summary: Shows which font a pattern picks
source: fontconfig 2.14.1 --help
effect: read
env: {unsafe: FONTCONFIG_*}
operands: text*
flags: {text: -s|--sort -a|--all -v|--verbose -b|--brief -f|--format= -V|--version -h|--help}
examples:
  allow: [fc-match monospace, fc-match -s serif]
