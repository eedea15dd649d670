name: getfacl
summary: Prints access control lists
source: acl 2.3.1 option table
effect: read
needs: local  # name service daemons
local: true
operands: name*
flags:
  text: >-
    -a|--access -c|--omit-header -e|--all-effective -E|--no-effective -s|--skip-base -R|--recursive -L|--logical
    -P|--physical -t|--tabular -p|--absolute-names -n|--numeric -d|--default -v|--version -h|--help --one-file-system
examples:
  allow:
    - getfacl /srv
    - getfacl -Rp /var/www
