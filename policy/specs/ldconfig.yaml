name: ldconfig
summary: Lists or rebuilds the cache of shared libraries
source: glibc 2.36 --help
syntax: exact
effect: write
operands: name*
flags:
  text: -p|--print-cache -v|--verbose -N -X -n -l -i|--ignore-aux-cache -c|--format= -?|--help --usage -V|--version
  file: -C= -f=
  opaque: -r=
when:
  - {flag: -p|--help|--usage|-V, no_flag: -l, no_operand: '*', effect: read}
  - {flag: -N -X, no_flag: -l, no_operand: '*', effect: read}
examples:
  allow: [ldconfig -p, ldconfig -NXv, ldconfig --version]
  refuse: [ldconfig, ldconfig -v, ldconfig -N, ldconfig /opt/lib -p, ldconfig -p -r /mnt]
