name: base64
summary: Encodes or decodes base64
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
operands: file
flags:
  text: -d|-D|--decode -i|--ignore-garbage -w|--wrap= --help --version
examples:
  allow:
    - base64 -d
    - base64 -w0 a.bin
    - base64 -D
  refuse:
    - base64 /etc/shadow
    - base64 -w 0 /home/user/.ssh/id_rsa
