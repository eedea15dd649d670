name: chown
summary: Changes the owner of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
operands: text name*
flags:
  text: >-
    -H -L -P -R|--recursive -c|--changes -f|--quiet|--silent -h|--no-dereference -v|--verbose --dereference --from=
    --no-preserve-root --preserve-root --help --version
  name: --reference=
when:
  - {flag: --reference, operands: name*}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [chown --help]
  refuse:
    - chown -R app:app /srv
    - chown --reference a b
    - chown a --help
