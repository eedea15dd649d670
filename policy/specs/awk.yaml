name: awk
summary: Scans and processes text
source: gawk 5.2.1 and mawk 1.3.4, --help and their manuals
aliases: gawk mawk nawk
syntax: exact ordered
effect: read
local: true
operands: awk file*
env: {unsafe: AWKPATH AWKLIBPATH GAWK_PERSIST_FILE}
flags:
  text: -F|--field-separator=- -v|--assign= --sandbox --help --version
  opaque: -f|--file= -e|--source= -E|--exec= -W=
  runs: -i|--include= -l|--load= -D|--debug=?
  writes: -d|--dump-variables=? -o|--pretty-print=? -p|--profile=?
when:
  - {operand: "/inet*", adds: connects, why: is a network connection to gawk}
  - {flag: -f|-e|-E, operands: file*}
examples:
  allow:
    - awk '$3 > 100 {print $1}' app.log
    - 'awk -F: -v n=3 ''{s += $n} END {print s / NR}'' /etc/passwd'
    - awk -F -- '{print $2}' a.txt
  refuse:
    - awk '{print > "out"}' f
    - awk 'BEGIN {system("id")}'
    - awk 'BEGIN {print ENVIRON["KEY"]}'
    - awk 1 /inet/tcp/0/example.invalid/80
    - awk -f prog.awk f
    - gawk -i inplace 1 f
    - awk 1 /etc/shadow
