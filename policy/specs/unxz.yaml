name: unxz
summary: Expands xz files
source: XZ Utils 5.4.1 option table
like: xz
examples:
  allow:
    - unxz -c a.xz
    - unxz -t a.xz
  refuse:
    - unxz a.xz
    - unxz -cf /etc/shadow
