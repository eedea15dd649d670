name: head
summary: Prints the start of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: -n|--lines= -q|--quiet|--silent -v|--verbose -z|--zero-terminated --help --version -#
  ref: -c|--bytes=  # takes no value in the old form, `head -5c FILE`
examples:
  allow:
    - head -n 20 app.log
    - head -5 a.txt b.txt
    - head -c 100 /dev/urandom
    - head -n -1 a.txt
  refuse:
    - head /etc/shadow
    - head -5c /etc/shadow
