name: otool
summary: Shows the parts of Mach-O files
source: macOS otool, as zsh 5.9 completes it
syntax: exact
effect: read
operands: file*
use: readelf/binutils
flags:
  text: >-
    -a -S -f -h -l -L -D -s== -t -d -o -r -c -I -T -R -M -H -G -C -P -p= -v -V -X -q -function_offsets -j -Q -arch= -m
    --version
examples:
  allow:
    - otool -L app
    - otool -tV app
    - otool -arch arm64 -l app
  refuse: [otool -t /etc/shadow, otool @args]
