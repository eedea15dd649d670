name: lsd
summary: Lists files
source: lsd 1.2.0 --help
syntax: exact
effect: read
needs: local  # name service daemons
local: true
env: {safe: LS_COLORS}
operands: name*
flags:
  text: >-
    -a|--all -A|--almost-all --color= --icon= --icon-theme= -F|--classify -l|--long --ignore-config -1|--oneline
    -R|--recursive -h|--human-readable --tree --depth= -d|--directory-only --permission= --size= --total-size --date=
    -t|--timesort -S|--sizesort -X|--extensionsort -G|--gitsort -v|--versionsort --sort= -U|--no-sort -r|--reverse
    --group-dirs= --group-directories-first --blocks= --classic --no-symlink -I|--ignore-glob= -i|--inode -g|--git
    -L|--dereference -Z|--context --hyperlink= --header --truncate-owner-after= --truncate-owner-marker= -N|--literal
    --help -V|--version
  file: --config-file=
examples:
  allow: [lsd -la, lsd --tree --depth 2 src]
  refuse: [lsd --config-file /etc/shadow]
