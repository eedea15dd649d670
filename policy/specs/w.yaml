name: w
summary: Lists who is logged in and what they run
source: procps-ng 4.0.2 and conda-forge's later build, option tables
effect: read
needs: local processes
operands: item
flags:
  text: >-
    -c|--container -h|--no-header -u|--no-current -s|--short -t|--terminal -f|--from -o|--old-style -i|--ip-addr
    -p|--pids --help -V|--version
examples:
  allow: [w, w -h root]
  refuse: [w --unknown]
