name: shellcheck
summary: Finds mistakes in shell scripts
source: ShellCheck 0.9.0 --help
effect: read
env: {unsafe: SHELLCHECK_OPTS}
operands: file*
flags:
  text: >-
    -C|--color=? -i|--include= -e|--exclude= -f|--format= --list-optional --norc -o|--enable= -P|--source-path=
    -s|--shell= -S|--severity= -V|--version -W|--wiki-link-count= -x|--external-sources --help
  opaque: -a|--check-sourced  # shows lines of any file that the script names
examples:
  allow: [shellcheck deploy.sh, shellcheck -x -S warning -f gcc -e SC2086 a.sh b.sh]
  refuse: [shellcheck .env, shellcheck -xa a.sh]
