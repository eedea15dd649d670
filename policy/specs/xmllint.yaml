name: xmllint
summary: Checks, formats and queries XML files
source: libxml2 2.9.14, xmllint's usage
syntax: words
effect: read
local: true
env: {safe: XMLLINT_INDENT, unsafe: XML_CATALOG_FILES SGML_CATALOG_FILES}
operands: file*
flags:
  text: >-
    --version --debug --recover --huge --noenc --noout --nonet --nocompact --htmlout --nowrap --quiet --timing --html
    --xmlout --nodefdtd --push --memory --maxmem= --nowarning --noblanks --nocdata --format --encode= --dropdtd
    --pretty= --nsclean --nocatalogs --stream --oldxml10
  selector: --xpath=
  writes: -o|--output=
  runs: --shell
  # These load the files and addresses that the document or the schema names.
  opaque: >-
    --noent --xinclude --noxincludenode --nofixup-base-uris --loaddtd --dtdattr --valid --postvalid --dtdvalid= --c14n
    --c14n11 --exc-c14n --schema= --relaxng= --schematron= --path= --catalogs
when:
  - {operand: '*:* *%*', adds: connects, why: may be read as a URL}
examples:
  allow:
    - xmllint --noout pom.xml
    - xmllint --format -
    - xmllint --xpath '//version/text()' pom.xml
  refuse:
    - xmllint -o out a.xml
    - xmllint -output out a.xml
    - xmllint --shell a.xml
    - xmllint --noent a.xml
    - xmllint http://example.com/a.xml
    - xmllint /etc/shado%77
    - xmllint /etc/shadow
