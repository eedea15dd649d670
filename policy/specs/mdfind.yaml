name: mdfind
summary: Finds files with Spotlight
source: macOS mdfind, as zsh 5.9 completes it
syntax: words
effect: read
operands: text*
flags: {text: -0 -count -literal -interpret -live -name= -reprint -s=, name: -onlyin=}
examples:
  allow: [mdfind -name report, mdfind -onlyin . 'kMDItemKind == PDF']
