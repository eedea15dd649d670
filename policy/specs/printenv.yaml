name: printenv
summary: Prints environment variables
source: GNU coreutils 9.1 and 9.11, --help and option tables
syntax: getopt ordered
effect: credentials
operands: item*
flags:
  text: -0|--null --help --version
when:
  - {operand: '*', effect: read}
  - not_operand: >-
      HOME PATH USER LOGNAME SHELL PWD OLDPWD HOSTNAME TERM TZ TMPDIR LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE
      LC_MESSAGES LC_NUMERIC LC_TIME
    effect: credentials
examples:
  allow:
    - printenv HOME
    - printenv PATH LANG
  refuse:
    - printenv
    - printenv -0
    - printenv AWS_SECRET_ACCESS_KEY
    - printenv HOME GITHUB_TOKEN
