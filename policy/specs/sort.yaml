name: sort
summary: Sorts lines
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
local: true
needs: scratch
operands: file*
flags:
  # The ignored -y is left out: whether it takes the next word depends on that word.
  text: >-
    -b|--ignore-leading-blanks -c -C -d|--dictionary-order -f|--ignore-case -g|--general-numeric-sort
    -h|--human-numeric-sort -i|--ignore-nonprinting -k|--key= -m|--merge -M|--month-sort -n|--numeric-sort -r|--reverse
    -R|--random-sort -s|--stable -S|--buffer-size= -t|--field-separator= -u|--unique -V|--version-sort
    -z|--zero-terminated --check=? --debug --sort= --batch-size= --parallel= --help --version
  file: --random-source=
  writes: -o|--output= -T|--temporary-directory=
  runs: --compress-program=
  opaque: --files0-from=
examples:
  allow:
    - sort -rn
    - 'sort -t: -k3,3n /etc/passwd'
    - sort -uh a.txt b.txt
  refuse:
    - sort -o out a.txt
    - sort a.txt -uoout
    - sort --out=x a.txt
    - sort --compress-program=sh a.txt
    - sort --files0-from=list
    - sort -y -o out a.txt
    - sort /etc/shadow
