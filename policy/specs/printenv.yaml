name: printenv
summary: Prints environment variables
source: GNU coreutils 9.1 and 9.11, --help and option tables
syntax: getopt ordered
effect: credentials
env: {uses: SHELL KUBECONFIG AWS_PROFILE AWS_REGION VIRTUAL_ENV JAVA_HOME GOPATH GOROOT CARGO_HOME NODE_ENV}
operands: item*
flags:
  text: -0|--null --help --version
when:
  - {operand: '*', effect: read}
  - not_operand: >-
      HOME PATH USER LOGNAME SHELL PWD OLDPWD HOSTNAME TERM TZ TMPDIR LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE
      LC_MESSAGES LC_NUMERIC LC_TIME KUBECONFIG AWS_PROFILE AWS_REGION VIRTUAL_ENV JAVA_HOME GOPATH GOROOT CARGO_HOME
      NODE_ENV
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
