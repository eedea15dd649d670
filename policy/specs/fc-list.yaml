name: fc-list
summary: Lists fonts
source: fontconfig 2.14.1 --help
effect: read
env: {unsafe: FONTCONFIG_*}
operands: text*
flags: {text: -v|--verbose -b|--brief -f|--format= -q|--quiet -V|--version -h|--help}
examples:
  allow: [fc-list, 'fc-list :lang=ja family']
  refuse: [FONTCONFIG_FILE=x fc-list]
