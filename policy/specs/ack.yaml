name: ack
summary: Searches source files recursively
source: ack 3.6.0, --help and the option table in ConfigLoader.pm
loads: .ackrc _ackrc
syntax: exact
effect: read
env: {unsafe: ACKRC ACK_OPTIONS ACK_PAGER ACK_PAGER_COLOR}
operands: text tree*
walk: follows-links prefers-pipe  # an .ackrc may hold --follow
flags:
  text: >-
    -1 -A|--after-context= -B|--before-context= -C|--context= --break --nobreak -c|--count --color|--colour
    --nocolor|--nocolour|--no-color --color-match= --color-filename= --color-colno= --color-lineno= --column --nocolumn
    --noenv -f -g --flush --follow --nofollow --group --nogroup --heading --noheading -h|--no-filename
    -H|--with-filename -i|--ignore-case -I|--no-ignore-case --ignore-dir|--ignore-directory= --noignore-dir=
    --ignore-file= -k|--known-types -l|--files-with-matches -L|--files-without-matches -m|--max-count= --match=-
    -n|--no-recurse -o --nopager --passthru --print0 -P -Q|--literal -r|-R|--recurse --range-start= --range-end=
    --range-invert -s --show-types -S|--smart-case --nosmart-case --sort-files -t|--type= -T= --underline --nounderline
    -v|--invert-match -w|--word-regexp --help --help-types --help-colors --version --actionscript --ada --asm --asp
    --aspx --batch --bazel --cc --cfmx --clojure --cmake --coffeescript --cpp --crystal --csharp --css --dart --delphi
    --elisp --elixir --elm --erlang --fortran --go --groovy --gsp --haskell --hh --hpp --html --jade --java --js --json
    --jsp --kotlin --less --lisp --lua --make --markdown --matlab --objc --objcpp --ocaml --perl --perltest --php
    --plone --pod --purescript --python --rake --rr --rst --ruby --rust --sass --scala --scheme --shell --smalltalk
    --smarty --sql --stylus --svg --swift --tcl --tex --toml --ts --ttml --vb --verilog --vhdl --vim --xml --yaml
  runs: --pager=? --ackrc= --output=  # before version 3, --output is Perl code
  opaque: -x --files-from=
when:
  # A word that is no number is the pattern, or more flags.
  - {flag: -A|-B|-C|-m, value: '*[!0-9]*', adds: opaque, why: is not followed by a number}
  - {flag: -A|-B|-C|-m, not_value: '[0-9]*', adds: opaque, why: is not followed by a number}
  - {flag: -f|--help|--help-types|--help-colors|--version, operands: name*}
  - {flag: --match, operands: tree*}
  - {flag: -g|-l|-L, no_flag: --passthru -o, walk: names}
examples:
  allow:
    - ack TODO
    - ack -i --python -C 3 'def main' src
    - ack -f --type=js
    - ack --version
  refuse:
    - ack root /etc/shadow
    - ack --match root /etc/shadow
    - ack -C root /etc/shadow
    - ack KEY /home/user
    - ack --pager=./x a
    - ack --ackrc=rc a
    - ack --output=x a
    - ack -x a
    - ack -m1x a
