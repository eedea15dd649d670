name: chmod
summary: Changes the permissions of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
operands: text name*
flags:
  text: >-
    -H -L -P -R|--recursive -c|--changes -f|--quiet|--silent -h|--no-dereference -v|--verbose -r=? -w=? -x=? -X=? -s=?
    -t=? -u=? -g=? -o=? -a=? -0=? -1=? -2=? -3=? -4=? -5=? -6=? -7=? --dereference --no-preserve-root --preserve-root
    --help --version
  name: --reference=
when:
  - {flag: --reference|-r|-w|-x|-X|-s|-t|-u|-g|-o|-a, operands: name*}  # the mode came from a flag
  - {operand: '0777 00777 [1-7]777 a[+=]rwx ugo[+=]rwx u=rwx,g=rwx,o=rwx', also: chmod 777}
  - {operand: '777', also: chmod a+rwx}
  - {operand: 0666 a=rw ugo=rw, also: chmod 666}
  - {operand: 0 00 0000 a= a-rwx ugo-rwx, also: chmod 000}
  - {operand: a+x u+x ug+x ugo+x, also: chmod +x}
  - {operand: +x ugo+x, also: chmod a+x}
  - {operand: 'u+s ug+s a+s [4-7][0-7][0-7][0-7]', also: chmod +s}
  - {operand: '+s ug+s a+s [4-7][0-7][0-7][0-7]', also: chmod u+s}
  # BSD's chmod takes what follows a mode such as -x for a file.
  - flag: --help|--version
    no_flag: -r -w -x -X -s -t -u -g -o -a -0 -1 -2 -3 -4 -5 -6 -7
    no_operand: '*'
    effect: read
  # A set-user-ID file would give its owner's rights to whoever runs it later.
  - {operand: '[+=]*s [ugoa]*[+=]*s [ugoa]*[+=]*s[,rwx]* [2-7][0-7][0-7][0-7] 0[2-7][0-7][0-7][0-7]', local: false}
examples:
  allow: [chmod --help]
  refuse:
    - chmod -R 777 /srv
    - chmod -x a.sh
    - chmod a --help
    - chmod -x --help
