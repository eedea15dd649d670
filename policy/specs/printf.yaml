name: printf
summary: Prints formatted text
source: GNU bash 5.2.15, help printf
syntax: exact ordered
effect: read
operands: printf text*
flags:
  # The variable's name may hold a subscript, which bash evaluates.
  opaque: -v=
examples:
  allow: ["printf '%s\\n' a b", "printf -- '-%d-' 1"]
  refuse: [printf -v PATH /tmp, "printf -v 'a[$(id)]' x", "printf %n PATH"]
