name: getconf
summary: Prints system limits and settings
source: glibc 2.36, --help
syntax: exact
effect: read
env: {unsafe: GETCONF_DIR}
operands: text name
flags:
  text: -a --help --version
  runs: -v=  # may start a helper of that name
examples:
  allow: [getconf PAGESIZE, getconf -a, getconf NAME_MAX /]
  refuse: [getconf -v x PAGESIZE]
