name: iconv
summary: Converts text between encodings
source: glibc 2.36 iconv --help
effect: read
local: true
env: {unsafe: GCONV_PATH}
operands: file*
flags:
  text: -l|--list -c -s|--silent --verbose -?|--help --usage -V|--version
  file: -f|--from-code= -t|--to-code=  # with a slash, the path of a character map
  writes: -o|--output=
examples:
  allow:
    - iconv -f latin1 -t utf-8//TRANSLIT a.txt
    - iconv -l
  refuse:
    - iconv -o out a.txt
    - iconv /etc/shadow
    - iconv -f /etc/shadow a.txt
