name: bat
aliases: batcat
summary: Prints files with colours and line numbers
source: bat 0.26.1 --help
syntax: exact
effect: read
env: {safe: BAT_THEME BAT_STYLE, unsafe: BAT_PAGER BAT_PAGING BAT_OPTS BAT_CONFIG_PATH BAT_CONFIG_DIR BAT_CACHE_PATH}
operands: file*
flags:
  text: >-
    -A|--show-all --nonprintable-notation= --binary= -p|--plain -l|--language= -H|--highlight-line= --file-name=
    -d|--diff --diff-context= --tabs= --wrap= -S|--chop-long-lines --terminal-width= -n|--number --color= --italic-text=
    --decorations= -f|--force-colorization --paging= -P|--no-paging -m|--map-syntax= --ignored-suffix= --theme=
    --theme-light= --theme-dark= --list-themes -s|--squeeze-blank --squeeze-limit= --strip-ansi= --style=
    -r|--line-range= -L|--list-languages -u|--unbuffered --completion= --acknowledgements -h|--help -V|--version
  runs: --pager=
when:
  - {flag: --paging, not_value: never auto, adds: runs, why: starts a pager}
  - {operand: cache, adds: opaque, why: may be the subcommand that changes the cache}
examples:
  allow:
    - bat README.md
    - batcat -pp -r 10:20 src/main.rs
    - bat --paging=never --style=numbers a.py
  refuse:
    - bat .env
    - bat --pager ./x a
    - bat --paging=always a
    - bat cache --build
    - bat --generate-config-file
    - bat --diagnostic
