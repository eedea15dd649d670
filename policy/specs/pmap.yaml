name: pmap
summary: Prints the memory map of processes
source: procps-ng 4.0.2, option table
effect: read
needs: processes
operands: item*
flags:
  text: -x|--extended -X -r -d|--device -q|--quiet -A|--range= -c|--read-rc -p|--show-path -h|--help -V|--version
  file: -C|--read-rc-from=
  writes: -n|--create-rc -N|--create-rc-to=
examples:
  allow: [pmap -x 1, pmap -XX 1]
  refuse: [pmap -n, pmap -N out, pmap -C /etc/shadow 1]
