name: readelf
summary: Shows the parts of ELF files
source: GNU binutils 2.40 --help
effect: read
env: {unsafe: DEBUGINFOD_*}
operands: file*
groups:
  binutils:
    when:
      - {argument: '@*', adds: opaque, why: takes more arguments from a file}
use: binutils
flags:
  text: >-
    -a|--all -h|--file-header -l|--program-headers|--segments -S|--section-headers|--sections -g|--section-groups
    -t|--section-details -e|--headers -s|--syms|--symbols --dyn-syms --lto-syms --sym-base=? -C!|--demangle=?
    --no-demangle --recurse-limit --no-recurse-limit -U|--unicode= -n|--notes -r|--relocs -u|--unwind -d|--dynamic
    -V|--version-info -A|--arch-specific -c|--archive-index -D|--use-dynamic -L|--lint|--enable-checks -x|--hex-dump=
    -p|--string-dump= -R|--relocated-dump= -z|--decompress -w|--debug-dump=? --dwarf-depth= --dwarf-start= --ctf=
    --ctf-parent= --ctf-symbols= --ctf-strings= --sframe=? -I|--histogram -W|--wide -T|--silent-truncation -H|--help
    -v|--version
  opaque: -P|--process-links
examples:
  allow:
    - readelf -h app
    - readelf -Wd /usr/bin/ls
    - readelf -p .comment app
    - readelf --debug-dump=info app
  refuse:
    - readelf @args
    - readelf -x 1 /proc/kcore
    - DEBUGINFOD_URLS=http://x readelf -w app
