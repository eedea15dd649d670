name: du
summary: Prints the space that files use
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
env: {safe: BLOCK_SIZE DU_BLOCK_SIZE}
operands: name*
flags:
  text: >-
    -0|--null -a|--all -A|--apparent-size -b|--bytes -d|--max-depth= -c|--total -h|--human-readable -H -k
    -l|--count-links -m -s|--summarize -t|--threshold= -x|--one-file-system -B|--block-size= -D|--dereference-args
    -L|--dereference -P|--no-dereference -S|--separate-dirs --exclude= --inodes --si --time=? --time-style= --help
    --version -g -I=
  file: -X|--exclude-from= --files0-from=
examples:
  allow:
    - du -sh /var/*
    - du -xh --max-depth=1 /
    - du -sh *
    - du -sg -I node_modules .
  refuse:
    - du --files0-from=/etc/shadow
    - du -X /etc/shadow
