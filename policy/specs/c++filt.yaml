name: c++filt
summary: Decodes mangled symbol names
source: GNU binutils 2.40 --help
effect: read
operands: text*
use: readelf/binutils
flags:
  text: >-
    -_|--strip-underscore -n|--no-strip-underscore -p|--no-params -i|--no-verbose -R|--recurse-limit
    -r|--no-recurse-limit -t|--types -s|--format= -h|--help -v|--version
examples:
  allow: [c++filt _Z3foov, nm app | c++filt -p]
  refuse: [c++filt @/etc/shadow]
