name: bzcat
summary: Prints bzip2 files
source: bzip2 1.0.8 --help
syntax: exact
effect: read
env: {unsafe: BZIP BZIP2}
operands: file*
use: bzip2/common
examples:
  allow:
    - bzcat a.bz2
    - bzcat -s a.bz2 b.bz2
  refuse:
    - bzcat -f /etc/shadow
    - bzcat -z .env
