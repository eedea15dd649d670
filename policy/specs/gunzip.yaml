name: gunzip
summary: Expands gzip files
source: gzip 1.12 option table
like: gzip
examples:
  allow:
    - gunzip -c a.gz
    - gunzip -t a.gz
  refuse:
    - gunzip a.gz
    - gunzip -cf /etc/shadow
