name: defaults
summary: Reads and writes the preferences of macOS
source: macOS defaults, as zsh 5.9 completes it
syntax: words
flags: {text: -currentHost, connects: -host=}
commands:
  read:
    effect: read
    operands: file text
    flags: {text: -g|-globalDomain}
    when:
      - no_flag: -g
        no_operand: com.apple.* NSGlobalDomain /*/Contents/Info /*/Contents/Info.plist
        adds: reveals
        why: prints preferences, where applications keep tokens
      - {operand: '*..* com.apple.*/*', adds: opaque, why: may name another file}
  read-type: {effect: read, operands: name text, flags: {text: -g|-globalDomain}}
  domains help: {effect: read}
  find export: {effect: credentials}
  write rename delete import: {effect: write}
examples:
  allow:
    - defaults read com.apple.dock autohide
    - defaults read -g AppleLocale
    - defaults read /Applications/Safari.app/Contents/Info CFBundleVersion
    - defaults domains
  refuse:
    - defaults read
    - defaults read com.example.app
    - defaults find token
    - defaults write com.apple.dock autohide 1
    - defaults -host web-1 domains
