name: ls
summary: Lists files
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
needs: local  # name service daemons
local: true
env: {safe: LS_COLORS TIME_STYLE QUOTING_STYLE BLOCK_SIZE LS_BLOCK_SIZE}
operands: name*
flags:
  text: >-
    -a|--all -b|--escape -c -d|--directory -f -g -h|--human-readable -i|--inode -k|--kibibytes -l -m
    -n|--numeric-uid-gid -o -p -q|--hide-control-chars -r|--reverse -s|--size -t -u -v -w|--width= -x -A|--almost-all
    -B|--ignore-backups -C -D|--dired -F!|--classify=? -G|--no-group -H|--dereference-command-line -I|--ignore=-
    -L|--dereference -N|--literal -Q|--quote-name -R|--recursive -S -T|--tabsize= -U -X -Z|--context -1 --full-time
    --group-directories-first --file-type --si --dereference-command-line-symlink-to-dir --hide=- --indicator-style=
    --quoting-style= --format= --show-control-chars --sort= --time= --time-style= --zero --color=? --hyperlink=?
    --block-size= --author --help --version -@ -e -O -P -W
examples:
  allow:
    - ls -lahtr /var/log
    - ls -1 *.log
    - ls -l --color=auto --time-style long-iso
    - ls -la /home/user/.ssh
    - ls -leO@
