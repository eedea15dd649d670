name: chmod
summary: Changes the permissions of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
operands: text name*
flags:
  text: >-
    -H -L -P -R|--recursive -c|--changes -f|--quiet|--silent -h|--no-dereference -v|--verbose -r=? -w=? -x=? -X=? -s=?
    -t=? -u=? -g=? -o=? -a=? -0=? -1=? -2=? -3=? -4=? -5=? -6=? -7=? --dereference --no-preserve-root --preserve-root
    --help --version
  name: --reference=
when:
  - {flag: --reference|-r|-w|-x|-X|-s|-t|-u|-g|-o|-a, operands: name*}  # the mode came from a flag
examples:
  refuse:
    - chmod -R 777 /srv
    - chmod -x a.sh
