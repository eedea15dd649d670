name: pwdx
summary: Prints the working folder of processes
source: procps 4.0.2, pwdx(1)
effect: read
needs: processes
operands: item*
flags: {text: -V|--version -h|--help}
examples:
  allow: [pwdx 1]
