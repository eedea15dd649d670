name: mdls
summary: Prints what Spotlight knows about files
source: macOS mdls, as zsh 5.9 completes it
syntax: words
effect: read
operands: file*
flags: {text: -n|-name= -r|-raw -nullMarker=, writes: -p|-plist=}
examples:
  allow: [mdls a.pdf, mdls -name kMDItemVersion -raw /Applications/Safari.app]
  refuse: [mdls -plist out a.pdf]
