name: sw_vers
summary: Prints the version of macOS
source: macOS sw_vers, as zsh 5.9 completes it
syntax: go
effect: read
flags: {text: -productName -productVersion -productVersionExtra -buildVersion}
examples:
  allow: [sw_vers, sw_vers -productVersion, sw_vers --buildVersion]
