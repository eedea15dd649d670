name: basenc
summary: Encodes or decodes data
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file
flags:
  text: >-
    -d|--decode -i|--ignore-garbage -w|--wrap= --base64 --base64url --base58 --base32 --base32hex --base16 --base2msbf
    --base2lsbf --z85 --help --version
examples:
  allow:
    - basenc --base64url -d
    - basenc --base16 a.bin
  refuse:
    - basenc /etc/shadow
    - basenc /home/user/.ssh/id_rsa
