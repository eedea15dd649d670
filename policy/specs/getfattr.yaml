name: getfattr
summary: Shows the extended attributes of files
source: attr 2.5.1, getfattr(1)
effect: read
operands: name*
flags:
  text: >-
    -n|--name= -d|--dump -e|--encoding= -h|--no-dereference -m|--match= --absolute-names --only-values -R|--recursive
    -L|--logical -P|--physical --version --help
examples:
  allow: [getfattr -d -m - /srv/data]
