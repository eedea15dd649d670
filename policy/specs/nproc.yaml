name: nproc
summary: Prints the number of processors
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
flags:
  text: --all --ignore= --help --version
examples:
  allow:
    - nproc
    - nproc --all
