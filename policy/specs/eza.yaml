name: eza
aliases: exa
summary: Lists files
source: eza's option table in flags.rs, and exa 0.10.1 --help
syntax: exact
effect: read
needs: local  # name service daemons
local: true
env: {safe: LS_COLORS EZA_COLORS EXA_COLORS TIME_STYLE}
operands: name*
flags:
  text: >-
    -v|--version -?|--help -1|--oneline -l|--long -G|--grid -x|--across -R|--recurse -T|--tree -F!|--classify=?
    -X|--dereference -w|--width= --no-quotes --absolute=? --color|--colour=? --color-scale|--colour-scale=?
    --color-scale-mode|--colour-scale-mode= -a|--all -A|--almost-all -d|--list-dirs -L|--level= -r|--reverse -s|--sort=
    -I|--ignore-glob= --git-ignore --group-directories-first -D|--only-dirs -f|--only-files --no-symlinks
    --show-symlinks -b|--binary -B|--bytes -g|--group -n|--numeric -h|--header --icons=? --no-icons -i|--inode
    -H|--links -m|--modified --changed -S|--blocksize|--blocks --total-size -t|--time= -u|--accessed -U|--created
    --time-style= --hyperlink -M|--mounts --smart-group --no-permissions --no-filesize --no-user --no-time --git
    --no-git --git-repos --git-repos-no-status -@|--extended -o|--octal-permissions -Z|--context -O|--flags
  opaque: --stdin
examples:
  allow:
    - eza -l
    - eza -la --git --icons src
    - exa --tree -L 2 -I node_modules
  refuse: [eza --write-theme]
