name: cal
aliases: ncal
summary: Prints a calendar
source: ncal 12.1.8 option table
syntax: none  # the BSD and util-linux programs differ in their flags, none of which does harm
effect: read
operands: text*
examples:
  allow:
    - cal
    - cal -3
    - cal 12 2026
