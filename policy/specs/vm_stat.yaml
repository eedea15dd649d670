name: vm_stat
summary: Prints the memory counters of macOS
source: macOS vm_stat(1)
syntax: exact
effect: read
operands: text
flags: {text: -c=}
examples:
  allow: [vm_stat, vm_stat -c 5 1]
