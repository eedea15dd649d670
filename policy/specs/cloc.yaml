name: cloc
summary: Counts lines of code
source: cloc 1.96, its option table and source
syntax: exact
effect: read
local: true
needs: repository scratch
operands: tree*
walk: names
flags:
  text: >-
    --by-file --by-file-by-lang --by-percent= --include-ext= --include-lang= --exclude-lang= --exclude-dir=
    --exclude-ext= --match-f= --not-match-f= --match-d= --not-match-d= --fullpath --no-recurse --timeout= --quiet
    --progress-rate= --skip-uniqueness --hide-rate --unicode --no3 --vcs= --version --help --xml --yaml --csv
    --csv-delimiter= --json --md --force-lang= --lang-no-ext= --script-lang= --read-binary-files --follow-links
    --sum-one --max-file-size= --no-autogen --docstring-as-code --summary-cutoff= --ignore-case-ext --show-lang
    --show-ext
  writes: --out|--report-file= --counted= --ignored= --found= --categorized= --strip-comments= --sql= --sdir=
  runs: --extract-with= --config= --git
  opaque: --list-file= --exclude-list-file= --read-lang-def= --force-lang-def=  # options.txt beside them is read too
when:
  - {flag: --vcs, not_value: git, adds: runs, why: is run as a command}
  - {flag: --vcs, not_operand: ., adds: opaque, why: is given to git through a shell}
  # It unpacks archives and revisions with commands that it builds from their names.
  - operand: >-
      *.tar *.tar.* *.tgz *.[zZ][iI][pP] *.[wW][hH][lL] *.[rR][pP][mM] *.[dD][eE][bB] - +* */- *[!A-Za-z0-9_./@+-]*
      master HEAD* [0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*
    adds: opaque
    why: may be unpacked by a shell command
  - {argument: '*(?*{* *([*]{*', adds: opaque, why: may hold Perl code}
examples:
  allow:
    - cloc .
    - cloc --exclude-dir=node_modules,dist --by-file src
    - cloc --vcs=git
  refuse:
    - cloc --out=out .
    - cloc --vcs=./x
    - cloc --extract-with=./x a
    - cloc a.zip
    - cloc HEAD
    - cloc --strip-comments=nc .
    - cloc --list-file=files
