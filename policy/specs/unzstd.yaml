name: unzstd
summary: Expands zstd files
source: zstd 1.5.7 -H
like: zstd
examples:
  allow:
    - unzstd -c a.zst
    - unzstd -t a.zst
  refuse:
    - unzstd a.zst
    - unzstd -cf /etc/shadow
