name: dust
summary: Shows which files use the most space
source: dust 1.2.4 --help
syntax: exact
effect: read
operands: name*
flags:
  text: >-
    -d|--depth= -T|--threads= -n|--number-of-lines= -p|--full-paths -X|--ignore-directory= -L|--dereference-links
    -x|--limit-filesystem -s|--apparent-size -r|--reverse -c|--no-colors -C|--force-colors -b|--no-percent-bars
    -B|--bars-on-right -z|--min-size= -R|--screen-reader --skip-total -f|--filecount -i|--ignore-hidden
    -v|--invert-filter= -e|--filter= -t|--file-types -w|--terminal-width= -P|--no-progress --print-errors -D|--only-dir
    -F|--only-file -o|--output-format= -S|--stack-size= -j|--output-json -M|--mtime= -A|--atime= -y|--ctime= --collapse=
    -m|--filetime= -h|--help -V|--version
  file: --config= -I|--ignore-all-in-file= --files0-from= --files-from=
examples:
  allow: [dust, dust -d 2 -n 30 /var]
  refuse: [dust --files-from /etc/shadow]
