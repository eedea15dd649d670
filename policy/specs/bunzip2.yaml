name: bunzip2
summary: Expands bzip2 files
source: bzip2 1.0.8 --help
like: bzip2
examples:
  allow:
    - bunzip2 -c a.bz2
    - bunzip2 -t a.bz2
  refuse:
    - bunzip2 a.bz2
    - bunzip2 -cf /etc/shadow
