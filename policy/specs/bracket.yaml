name: "["
summary: Tests files and compares values
source: GNU bash 5.2.15, help test
like: test
examples:
  allow: ["[ -d /tmp ]", '[ "$?" = 0 ]']
  refuse: ["[ -v 'a[$(id)]' ]"]
