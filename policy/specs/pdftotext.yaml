name: pdftotext
summary: Turns a PDF file into text
source: Poppler 22.12, pdftotext(1)
syntax: words ordered
effect: write
local: true
secrets: [-opw=, -upw=]
operands: file name
flags:
  text: >-
    -f= -l= -r= -x= -y= -W= -H= -layout -fixed= -raw -nodiag -htmlmeta -bbox -bbox-layout -tsv -cropbox -colspacing=
    -enc= -listenc -eol= -nopgbrk -opw= -upw= -q -v -h|-help|--help
  opaque: '-'  # as a flag, so that a dash among the operands can only be the output
when:
  - {operand: '-', effect: read}
  - {flag: -v|-h|-listenc, no_operand: '*', effect: read}
  - {operand: '*://*', adds: connects, why: is an address}
examples:
  allow: [pdftotext a.pdf -, pdftotext -layout -f 1 -l 2 a.pdf -]
  refuse:
    - pdftotext a.pdf
    - pdftotext a.pdf out
    - pdftotext - out
    - pdftotext -enc - a.pdf
    - pdftotext a.pdf -enc -
    - pdftotext http://example.com/a.pdf -
