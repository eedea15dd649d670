name: base64
summary: Encodes or decodes base64
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file
flags:
  text: -d|--decode -i|--ignore-garbage -w|--wrap= --help --version
examples:
  allow:
    - base64 -d
    - base64 -w0 a.bin
  refuse:
    - base64 /etc/shadow
    - base64 -w 0 /home/user/.ssh/id_rsa
