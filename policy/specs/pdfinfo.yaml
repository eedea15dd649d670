name: pdfinfo
summary: Describes a PDF file
source: Poppler 22.12, pdfinfo(1)
syntax: words
effect: read
secrets: [-opw=, -upw=]
operands: file
flags:
  text: >-
    -f= -l= -box -meta -custom -js -struct -struct-text -url -isodates -rawdates -dests -enc= -listenc -opw= -upw= -v
    -h|-help|--help
when:
  - {operand: '*://*', adds: connects, why: is an address}
examples:
  allow: [pdfinfo a.pdf, pdfinfo -f 1 -l 3 -box a.pdf]
  refuse: ['pdfinfo http://example.com/a.pdf', pdfinfo /etc/shadow]
