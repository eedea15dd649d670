name: scc
summary: Counts lines of code
source: scc 3 --help
syntax: pflag
effect: read
local: true
operands: tree*
walk: names
flags:
  text: >-
    --by-file --ci --count-as= --count-ignore --currency-symbol= -a|--dryness --eaf= --exclude-dir= -x|--exclude-ext=
    -n|--exclude-file= -f|--format= --gen --generated-markers= -h|--help -i|--include-ext= --include-symlinks
    -l|--languages --large-byte-count= --large-line-count= --min -z|--min-gen --min-gen-line-length= --no-cocomo
    -c|--no-complexity -d|--no-duplicates --no-gen --no-gitignore --no-gitmodule --no-hborder --no-ignore --no-large
    --no-min --no-min-gen --no-scc-ignore --no-size -M|--not-match= --overhead= -p|--percent --size-unit=
    --sloccount-format -s|--sort= --sql-project= -u|--uloc -v|--verbose --version -w|--wide
  writes: -o|--output= --format-multi=
use: readelf/binutils
examples:
  allow: [scc, scc --by-file -s lines --no-cocomo src]
  refuse: [scc -o out, 'scc --format-multi csv:out.csv', scc @args]
