name: arch
summary: Prints the machine's architecture
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
flags:
  text: --help --version
examples:
  allow:
    - arch
    - arch --version
  refuse:
    - arch -x86_64 sh
