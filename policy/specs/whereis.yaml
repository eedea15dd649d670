name: whereis
summary: Finds a command's program, source and manual
source: util-linux 2.38.1 --help
syntax: exact
effect: read
operands: text*
flags:
  text: -b -m -s -f -u -l -h|--help -V|--version
  name: -B=+ -M=+ -S=+
examples:
  allow:
    - whereis nginx
    - whereis -b gcc make
