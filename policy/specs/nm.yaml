name: nm
summary: Lists the symbols of object files
source: GNU binutils 2.40 --help
effect: read
env: {unsafe: DEBUGINFOD_*}
operands: file*
use: readelf/binutils
flags:
  text: >-
    -a|--debug-syms -A|-o|--print-file-name -B -C!|--demangle=? --no-demangle --recurse-limit --no-recurse-limit
    -D|--dynamic -e -f|--format= -g|--extern-only --ifunc-chars= -j|--just-symbols -l|--line-numbers -n|--numeric-sort
    -p|--no-sort -P|--portability -r|--reverse-sort -S|--print-size -s|--print-armap --quiet --size-sort --special-syms
    --synthetic -t|--radix= --target= -u|--undefined-only --defined-only --unicode= -W|--no-weak --with-symbol-versions
    -h|--help -V|--version
  # Before 2.39, -U took a value.
  ref: -U=?
  runs: --plugin=
examples:
  allow:
    - nm -D libapp.so
    - nm -gU app
    - nm -C --defined-only --size-sort app.o
  refuse:
    - nm --plugin ./x.so app
    - nm @args
    - nm /etc/shadow
