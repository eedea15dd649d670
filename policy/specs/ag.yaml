name: ag
summary: Searches source files recursively
source: The Silver Searcher 2.2.0, ag(1) and the option table in options.c
syntax: exact
effect: read
operands: text tree*
walk: skips-hidden
flags:
  text: >-
    --ackmate -a|--all-types -A=|--after=? -B=|--before=? -C=|--context=? --break --nobreak|--no-break -c|--count
    --color --nocolor|--no-color --color-line-number= --color-match= --color-path= --column --depth= --filename
    --nofilename|--no-filename -f|--follow --nofollow -F|--fixed-strings -Q|--literal --group --nogroup
    -g|--filename-pattern= -G|--file-search-regex= -H|--heading --noheading --hidden --ignore= --ignore-dir=
    -i|--ignore-case -l|--files-with-matches -L|--files-without-matches --list-file-types -m|--max-count= --mmap
    --nommap --multiline --nomultiline -n|--norecurse --numbers|--line-numbers --nonumbers -o|--only-matching
    --one-device --nopager --print-long-lines --passthrough|--passthru -r|-R|--recurse -s|--case-sensitive
    -S|--smart-case --search-binary --silent --stats --stats-only -t|--all-text -u|--unrestricted -U|--skip-vcs-ignores
    -v|--invert-match -V|--version --vimgrep -w|--word-regexp -W= --workers= -z|--search-zip -0|--null|--print0
    -h|--help --actionscript --ada --asciidoc --apl --asm --asp --aspx --batch --bazel --bitbake --cc --cfmx --chpl
    --clojure --coffee --config --coq --cpp --crystal --csharp --cshtml --css --cython --delphi --dlang --dot --dts
    --ebuild --elisp --elixir --elm --erlang --factor --fortran --fsharp --gettext --glsl --go --gradle --groovy --haml
    --handlebars --haskell --haxe --hh --html --idris --ini --ipython --isabelle --j --jade --java --jinja2 --js --json
    --jsp --julia --kotlin --less --liquid --lisp --log --lua --m4 --make --mako --markdown --mason --matlab
    --mathematica --md --mercury --naccess --nim --nix --objc --objcpp --ocaml --octave --org --parrot --pdb --perl
    --php --pike --plist --plone --powershell --proto --ps1 --pug --puppet --python --qml --racket --rake --razor
    --restructuredtext --rs --r --rdoc --ruby --rust --salt --sass --scala --scheme --shell --smalltalk --sml --sql
    --stata --stylus --swift --tcl --terraform --tex --thrift --tla --tt --toml --ts --twig --vala --vb --velocity
    --verilog --vhdl --vim --vue --wix --wsdl --wadl --xml --yaml --zeek --zephir
  file: -p|--path-to-ignore=
  runs: --pager=
when:
  # A word that is no number is the pattern.
  - {flag: -A|-B|-C, value: '*[!0-9]*', adds: opaque, why: is not followed by a number}
  - {flag: -A|-B|-C, not_value: '[0-9]*', adds: opaque, why: is not followed by a number}
  - {flag: -g, operands: tree*}
  - {flag: --help|--version|--list-file-types, operands: name*}
  - {flag: --hidden|-u, walk: reads-hidden}
  - {flag: -f, walk: follows-links}
  - {flag: -g|-l|-L|-c, no_flag: --passthrough -o, walk: names}
examples:
  allow:
    - ag TODO
    - ag -i --python -C 3 'def main' src
    - ag -g test
    - ag -l --ignore vendor foo
  refuse:
    - ag root /etc/shadow
    - ag -C root /etc/shadow
    - ag -u KEY /home/user
    - ag --pager ./x a
