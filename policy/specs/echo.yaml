name: echo
summary: Prints its arguments
source: GNU bash 5.2.15, help echo
syntax: none
effect: read
operands: text*
examples:
  allow: [echo -n "a b", echo *, echo ~/.ssh/id_rsa]
  refuse: [echo $TOKEN, echo hi > out]
