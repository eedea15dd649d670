name: hexdump
aliases: hd
summary: Dumps files in hexadecimal
source: util-linux 2.38.1 option table
effect: read
operands: file*
flags:
  text: >-
    -b|--one-byte-octal -c|--one-byte-char -C|--canonical -d|--two-bytes-decimal -e|--format= -L|--color=? -n|--length=
    -o|--two-bytes-octal -s|--skip= -v|--no-squeezing -x|--two-bytes-hex -h|--help -V|--version
  file: -f|--format-file=
examples:
  allow:
    - hexdump -C a.bin
    - hexdump -n 64 -s 512 a.bin
  refuse:
    - hexdump -C /etc/shadow
    - hexdump -f /etc/shadow
