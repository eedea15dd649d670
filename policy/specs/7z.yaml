name: 7z
aliases: 7za 7zr 7zz
summary: Makes, lists and unpacks archives
source: 7-Zip 26.02, its usage
syntax: words
local: true
global:
  use: readelf/binutils
  flags: {text: -slt -ba -bd -bt -bb0 -bb1 -bb2 -bb3 -y -t7z -tzip -ttar}
flags: {text: -h|--help}
when:
  - {flag: -h, effect: read}
commands:
  l t:
    effect: read
    operands: file text*
    walk: names
    when:
      - {operand: '*[*?]*', adds: opaque, why: is a pattern that it expands itself}
  i: {effect: read}
  a u: {effect: write, operands: name tree*}
  d e x rn: {effect: write}
examples:
  allow: [7z l a.7z, 7z l -slt a.zip, 7zz t a.7z]
  refuse: [7z x a.7z, 7z a a.7z src, 7z l a.7z @/etc/shadow, 7z l -i@list a.7z, 7z -h x a.7z]
