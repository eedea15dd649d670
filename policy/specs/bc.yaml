name: bc
summary: Calculates
source: GNU bc 1.07.1, bc(1)
effect: read
env: {unsafe: BC_ENV_ARGS}
operands: file*
flags: {text: -h|--help -i|--interactive -l|--mathlib -w|--warn -s|--standard -q|--quiet -v|--version}
examples:
  allow: [echo 1/3 | bc -l]
  refuse: [bc /etc/shadow]
