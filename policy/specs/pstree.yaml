name: pstree
summary: Prints processes as a tree
source: psmisc 23.6, option table
effect: read
needs: local processes
operands: item
flags:
  text: >-
    -a|--arguments -A|--ascii -c|--compact-not -C|--color= -G|--vt100 -h|--highlight-all -H|--highlight-pid= -l|--long
    -n|--numeric-sort -N|--ns-sort= -p|--show-pids -g|--show-pgids -s|--show-parents -S|--ns-changes -t|--thread-names
    -T|--hide-threads -u|--uid-changes -U|--unicode -V|--version -Z|--security-context
examples:
  allow: [pstree -ap, pstree -s 1234]
  refuse: [pstree --unknown]
