name: sed
summary: Edits a stream of text
source: GNU sed 4.9, --help and its manual
aliases: gsed
effect: read
local: true
operands: sed file*
flags:
  text: >-
    -n|--quiet|--silent --debug --follow-symlinks -l|--line-length= -E|-r|--regexp-extended -s|--separate --sandbox
    -u|--unbuffered -z|--null-data|--zero-terminated -b|--binary --help --version
  sed: -e|--expression=-
  writes: -i|--in-place=?
  opaque: -f|--file= --posix
when:
  - {flag: -e|-f, operands: file*}
examples:
  allow: ["sed -n '10,20p' app.log", "sed -E -e 's/a/b/g' -e '/x/d' one two", "sed -n '/start/,/end/{p}' app.log"]
  refuse: [sed -i s/a/b/ f, sed -ni p f, sed --in p f, "sed 'w out' f", "sed 's/a/id/e' f", sed -f x.sed f, sed p .env, sed .env -e p]
