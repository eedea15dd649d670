name: file
summary: Tells the type of files
source: file 5.44 option table; the usual flags of macOS
effect: read
env: {unsafe: MAGIC}
operands: file*
flags:
  # -p sets file times. A magic file can print any part of the files that it is applied to.
  text: >-
    -b|--brief -c|--checking-printout -d|--debug -e|--exclude= -E -F|--separator= -h|--no-dereference -i|--mime
    -k|--keep-going -l|--list -L|--dereference -n|--no-buffer -N|--no-pad -P|--parameter= -r|--raw -s|--special-files
    -v|--version -z|--uncompress -Z|--uncompress-noreport -0|--print0 --help --exclude-quiet= --apple --extension
    --mime-type --mime-encoding -I
  file: -f|--files-from=
  writes: -C|--compile -p|--preserve-date
  opaque: -m|--magic-file=
when:
  - {no_flag: -f, walk: names}
examples:
  allow:
    - file /usr/bin/ls
    - file -bL --mime-type a.bin
    - file -I a.txt
  refuse:
    - file -C -m magic
    - file -f /etc/shadow
    - file -m /etc/shadow a
