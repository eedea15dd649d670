name: cp
summary: Copies files
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: write
local: true
copies: true
operands: file*
flags:
  text: >-
    -r|-R|--recursive -a|--archive -b!|--backup=? -d -f|--force -H -i|--interactive -l|--link -L|--dereference
    -n|--no-clobber -p -s|--symbolic-link -u!|--update=? -v|--verbose -x|--one-file-system -P|--no-dereference
    -S|--suffix= -T|--no-target-directory -Z!|--context=? --attributes-only --copy-contents --debug --no-preserve=
    --parents|--path --preserve=? --remove-destination --sparse= --reflink=? --strip-trailing-slashes
    --keep-directory-symlink --help --version
  name: -t|--target-directory=
when:
  - {flag: -r|-a, operands: tree*}
  # What is inside a directory keeps its name, and so stays protected. What a link leads to does not.
  - {no_flag: -L, walk: names}
  - {flag: -L, walk: follows-links}
  - {flag: -a, also: cp -r}
  - {flag: --help|--version, no_operand: '*', effect: read}
examples:
  allow: [cp --help]
  refuse:
    - cp a b
    - cp /etc/shadow /dev/stdout
    - cp a --help
