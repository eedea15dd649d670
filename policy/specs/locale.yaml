name: locale
summary: Prints locale settings
source: glibc 2.36, --help
effect: read
operands: text*
flags:
  text: -a|--all-locales -m|--charmaps -c|--category-name -k|--keyword-name -v|--verbose --help --usage -V|--version
examples:
  allow: [locale, locale -a, locale -k LC_TIME]
  refuse: [locale --unknown]
