name: env
summary: Runs a command with other variables, or prints them all
source: GNU coreutils 9.1, --help
syntax: getopt ordered
effect: read
operands: assignment* command
flags:
  text: >-
    -i|--ignore-environment|- -0|--null -u|--unset= --block-signal=? --default-signal=? --ignore-signal=?
    --list-signal-handling -v|--debug --help --version
  chdir: -C|--chdir=
  opaque: -S|--split-string= -a|--argv0=
when:
  - {no_flag: --help --version, no_operand: "*", effect: credentials}
examples:
  allow: [env LC_ALL=C sort names.txt, env -i TZ=UTC date, env -C /var/log cat syslog]
  refuse: [env, env -0, env TZ=UTC, env A=1 ls, env LD_PRELOAD=./x.so ls, "env -S 'rm x'", env -C /etc cat shadow, env rm x]
