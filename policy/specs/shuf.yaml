name: shuf
summary: Shuffles lines
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
local: true
operands: file
flags:
  text: -e|--echo -i|--input-range= -n|--head-count= -r|--repeat -z|--zero-terminated --help --version
  file: --random-source=
  writes: -o|--output=
when:
  - {flag: -e, operands: text*}
examples:
  allow:
    - shuf -n 5 a.txt
    - shuf -e a b c
    - shuf -i 1-100 -n1
  refuse:
    - shuf -o out a.txt
    - shuf /etc/shadow
