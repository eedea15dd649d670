name: plutil
summary: Checks, prints and converts property lists
source: macOS plutil, as zsh 5.9 completes it
syntax: words ordered
effect: write
local: true
operands: file*
flags:
  text: -p -lint -help -s -r -convert= -extract== -o=
  writes: -e= -insert= -replace= -remove=
when:
  - {flag: -p|-lint|-help, no_flag: -convert -extract -o, no_operand: '-?*', effect: read}
  - {flag: -o -convert|-extract, value: '-', no_operand: '-?*', effect: read}
  - {flag: -o, not_value: '-', effect: write}
examples:
  allow:
    - plutil -p Info.plist
    - plutil -lint a.plist
    - plutil -convert json -o - a.plist
    - plutil -extract CFBundleVersion raw -o - Info.plist
  refuse:
    - plutil -convert json a.plist
    - plutil -convert json -o - -o out a.plist
    - plutil -convert json -o - a.plist -o out
    - plutil -remove key a.plist
    - plutil -p credentials.json
