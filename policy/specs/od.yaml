name: od
summary: Dumps files in octal and other formats
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: >-
    -A|--address-radix= -a -B -b -c -D -d -e -F -f -H -h -I -i -j|--skip-bytes= -L -l -N|--read-bytes= -O -o
    -S=|--strings=? -s -t|--format= -v|--output-duplicates -w|--width=? -X -x --traditional --endian= --help --version
examples:
  allow:
    - od -c a.bin
    - od -An -tx1 -N 16 /dev/urandom
  refuse:
    - od /etc/shadow
    - od /home/user/.ssh/id_rsa
