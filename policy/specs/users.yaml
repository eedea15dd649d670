name: users
summary: Prints who is logged in
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: file
flags:
  text: --help --version
examples:
  allow:
    - users
    - users /var/log/wtmp
  refuse:
    - users /etc/shadow
    - users .env
