name: xargs
summary: Runs a command with arguments from its input
source: GNU findutils 4.9.0, xargs --help
syntax: getopt ordered
effect: read
operands: xargs*
flags:
  text: >-
    -0|--null -d|--delimiter= -E= -e|--eof=? -I=|-i|--replace=? -L=|-l|--max-lines=? -n|--max-args= -P|--max-procs=
    -r|--no-run-if-empty -s|--max-chars= --show-limits -t|--verbose -x|--exit --help --version
  file: -a|--arg-file=
  opaque: -o|--open-tty -p|--interactive --process-slot-var=
examples:
  allow: [ls | xargs, find . -name '*.log' | xargs ls -l, "ls | xargs -I{} basename {}"]
  refuse: [xargs rm, xargs cat, xargs sort, xargs env, xargs timeout 5, "xargs -I{} sh -c 'echo {}'", xargs -a .env]
