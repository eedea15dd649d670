name: uniq
summary: Merges or counts repeated lines
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
local: true
operands: file writes
flags:
  text: >-
    -D!|--all-repeated=? -c|--count -d|--repeated -f|--skip-fields= -i|--ignore-case -s|--skip-chars= -u|--unique
    -w|--check-chars= -z|--zero-terminated --group=? --help --version -#
examples:
  allow:
    - uniq -c
    - uniq -d -f 1 a.txt
  refuse:
    - uniq in out
    - uniq - out
    - uniq *.txt
    - uniq /etc/shadow
