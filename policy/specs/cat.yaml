name: cat
summary: Prints files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file*
flags:
  text: >-
    -b|--number-nonblank -e -n|--number -s|--squeeze-blank -t -u -v|--show-nonprinting -A|--show-all -E|--show-ends
    -T|--show-tabs --help --version
examples:
  allow:
    - cat /etc/os-release
    - cat -An a.txt - b.txt
  refuse:
    - cat /etc/shadow
    - cat -n ../.ssh/id_rsa
    - cat /proc/1/environ
    - cat .env
