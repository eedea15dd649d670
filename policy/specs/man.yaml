name: man
summary: Shows manual pages
source: man-db 2.11.2 --help
syntax: exact
effect: read
needs: scratch
env: {safe: MANWIDTH, unsafe: MANOPT MANPATH MANROFFOPT MANROFFSEQ MANLESS GROFF_*}
operands: text*
flags:
  text: >-
    -f|--whatis -k|--apropos -K|--global-apropos -w|--where|--path|--location -W|--where-cat -S|-s|--sections=
    -i|--ignore-case -I|--match-case --regex --wildcard --names-only -a|--all --no-subpages -P|--pager= -7|--ascii
    --no-hyphenation|--nh --no-justification|--nj -?|--help --usage -V|--version
  writes: -c|--catman -u|--update
  runs: -C|--config-file= -H|--html=? -X|--gxditview=?
  opaque: -l|--local-file -M|--manpath=  # a page can include any file
when:
  - {flag: -P, not_value: cat, adds: runs, why: is run as the pager}
  - {argument: '*/*', adds: opaque, why: 'names a page, which can include any file'}
  # On macOS and BSD, man is a shell script.
  - {argument: '*[$`;&<>]*', adds: opaque, why: may reach a shell}
examples:
  allow:
    - man ls
    - man 5 shadow
    - man -k socket
    - man -P cat git-log
    - man -w tar
  refuse:
    - man -P ./x ls
    - man -H ls
    - man -C conf ls
    - man -l page.1
    - man ./page.1
    - man /etc/shadow
    - man -M . page
    - man -u ls
    - MANOPT=-Hx man ls
