name: uptime
summary: Prints how long the system has run, and its load
source: procps-ng 4.0.2 and conda-forge's later build, option tables
effect: read
flags: {text: -c|--container -p|--pretty -r|--raw -s|--since -h|--help -V|--version}
examples:
  allow: [uptime, uptime -p]
  refuse: [uptime /etc/shadow]
