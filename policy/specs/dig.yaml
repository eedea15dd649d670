name: dig
summary: Queries name servers
source: BIND 9.18.49, dig(1)
syntax: exact
effect: network
needs: network
secrets: [-y=]
operands: lookup*
when:
  - {flag: -h|-v, no_flag: -q -x, no_operand: '*', effect: read}
flags:
  text: >-
    -4 -6 -b= -c= -h -m -r -t= -u -v -y= +short +noshort +all +noall +answer +noanswer +authority +noauthority
    +additional +noadditional +question +noquestion +comments +nocomments +stats +nostats +cmd +nocmd +tcp +notcp
    +search +nosearch +recurse +norecurse +dnssec +multiline +identify +yaml +nodnssec +nocookie +noedns +ttlunits
    +nottlid +vc +cd +cdflag +norec
  lookup: -q= -x=
  port: -p=
  beyond-reach: +trace +nssearch
  file: -k=
  opaque: -f=
examples:
  allow: [dig -v]
  refuse: [dig example.com, dig +short @10.0.0.1 example.com, dig -f /etc/shadow]
