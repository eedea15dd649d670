name: xcode-select
summary: Shows or chooses the developer tools of macOS
source: macOS xcode-select, as zsh 5.9 completes it
syntax: words
effect: read
env: {uses: DEVELOPER_DIR}
flags:
  text: -p|--print-path|-print-path -v|--version -h|--help
  writes: -s|--switch= -r|--reset --install
examples:
  allow: [xcode-select -p, xcode-select --version]
  refuse: [xcode-select --install, xcode-select -s /Applications/Xcode.app, xcode-select -r]
