name: apropos
aliases: whatis
summary: Searches the names and summaries of manual pages
source: man-db 2.11.2 --help
syntax: exact
effect: read
env: {safe: MANWIDTH, unsafe: MANPATH}
operands: text*
flags:
  text: >-
    -v|--verbose -e|--exact -r|--regex -w|--wildcard -a|--and -l|--long -s|--sections|--section= -?|--help --usage
    -V|--version
  runs: -C|--config-file=
  opaque: -M|--manpath=
when:
  - {argument: '*[`;&<>]* *$?*', adds: opaque, why: may reach a shell}  # on macOS, it is a shell script
examples:
  allow: [apropos socket, apropos -s 2 -a open file, whatis ls]
  refuse: [apropos -C conf socket, "whatis '$(id)'"]
