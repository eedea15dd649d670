name: base32
summary: Encodes or decodes base32
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file
flags:
  text: -d|--decode -i|--ignore-garbage -w|--wrap= --help --version
examples:
  allow:
    - base32 -d
    - base32 -w0 a.bin
  refuse:
    - base32 /etc/shadow
    - base32 /home/user/.ssh/id_rsa
