name: swapon
summary: Enables swap space, or lists it
source: util-linux 2.38.1, option table
effect: read
flags:
  text: >-
    --show=? -s|--summary --output-all --noheadings --raw --bytes -v|--verbose -h|--help -V|--version -a|--all -L= -U=
    -p|--priority= -d|--discard=? -e|--ifexists -f|--fixpgsz -o=|--options=?
when:
  - {operand: '*', effect: write, operands: item*}
  - {flag: -a|-L|-U|-o, effect: write, operands: item*}
examples:
  allow: [swapon, swapon --show, swapon -s]
  refuse: [swapon -a, swapon /swapfile, swapon --show /swapfile, swapon -L swap]
