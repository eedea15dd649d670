name: scutil
summary: Shows and changes the network settings of macOS
source: macOS scutil, as zsh 5.9 completes it
syntax: words
effect: write
operands: text*
flags:
  text: --dns --proxy --nwi --get= --nc=
  writes: --set= --prefs
  connects: -r
when:
  - {flag: --dns|--proxy|--nwi|--get, no_operand: '*', effect: read}
  - {flag: --nc, value: list status statistics, effect: read, operands: text}
  - {flag: --nc, not_value: list status statistics, effect: write}
examples:
  allow: [scutil --dns, scutil --get ComputerName, scutil --nc list]
  refuse: [scutil, scutil --set HostName a, scutil --nc stop vpn, scutil -r example.com]
