name: install
summary: Copies files and sets their attributes
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
copies: true
operands: file*
flags:
  text: >-
    -b!|--backup=? -c -C|--compare -s|--strip -D -d|--directory -g|--group= -m|--mode= -o|--owner=
    -p|--preserve-timestamps -T|--no-target-directory -v|--verbose -S|--suffix= -Z!|--context=? --debug
    --preserve-context --help --version
  name: -t|--target-directory=
  runs: --strip-program=
when:
  - {flag: -d, operands: name*}
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {flag: -o|-g, local: false}
  - {flag: -m, value: '*s* *[2-7][0-7][0-7][0-7]', local: false}
examples:
  allow: [install --help]
  refuse:
    - install -m 755 a /usr/local/bin
    - install -d /srv/app
    - install a --help
