name: iostat
summary: Prints disk and CPU counters
source: sysstat 12.6.1, usage text
syntax: exact
effect: read
# In sysstat's programs a value is always a word of its own, and often optional, so it is read here as an operand.
operands: text*
flags: {text: '-c -d -h -k -m -N -s -t -V -x -y -z -f +f -j -o -H -g -p --compact --dec=? --human --pretty'}
examples:
  allow: [iostat -xz 1 3, iostat -p sda -o JSON]
  refuse: [iostat --unknown]
