name: svn
summary: Tracks changes to files with Subversion
source: svn 1.14.2, svn help -v
syntax: exact
needs: network local scratch
# An svn+ssh:// working copy starts ssh.
keys: ~/.subversion/auth ~/.subversion/servers ~/.ssh
secrets: [--password=]
env: {uses: SVN_SSH SSH_AUTH_SOCK, unsafe: SVN_EDITOR SVN_MERGE VISUAL EDITOR}
flags: {text: --version -q|--quiet}
when:
  - {flag: --version, no_operand: '*', effect: read}
global:
  flags:
    text: -h|--help --non-interactive --no-auth-cache
    runs: --config-dir= --config-option= --diff-cmd= --diff3-cmd= --editor-cmd=
    opaque: --username= --password= --password-from-stdin --trust-server-cert --trust-server-cert-failures= --targets=
  when:
    - {flag: --help, no_operand: '*', effect: read, walk: names}
groups:
  # A path, or ^/ and a path, is in the working copy's own repository.
  here:
    when:
      - {argument: '*://*', adds: connects, why: names a repository}
  look:
    flags: {text: -r|--revision= --depth= --xml --incremental}
    when:
      - flag: -x
        not_value: -[ubwp] -[ubwp][ubwp] -[ubwp][ubwp][ubwp] -U[0-9] -U[0-9][0-9] --ignore-eol-style
        adds: opaque
        why: goes to the diff program
  pegs:
    when:
      - operand: '*@* *%*'
        adds: opaque
        why: may spell the name of a protected file another way
        instead: give the revision with `-r`
commands:
  status|stat|st:
    effect: read
    use: here look
    operands: name*
    flags:
      text: >-
        -u|--show-updates -v|--verbose -N|--non-recursive -q|--quiet --no-ignore --ignore-externals --changelist|--cl=
  info:
    effect: read
    use: here look
    operands: name*
    flags: {text: -R|--recursive -H|--human-readable --changelist|--cl= --include-externals --show-item= --no-newline}
  list|ls:
    effect: read
    use: here look
    operands: name*
    flags: {text: -v|--verbose -R|--recursive -H|--human-readable --search=, connects: --include-externals}
  log:
    effect: read
    use: here look
    operands: name*
    flags:
      text: >-
        -c|--change= -q|--quiet -v|--verbose -g|--use-merge-history --stop-on-copy -l|--limit= --with-all-revprops
        --with-no-revprops --with-revprop= --diff --internal-diff -x|--extensions=- --search= --search-and=
    when:
      - {flag: --diff, operands: ref*}
      - {flag: --diff, operand: '*@* *%*', adds: opaque, why: may spell the name of a protected file another way}
  diff|di:
    effect: read
    use: here look pegs
    operands: tree*
    flags:
      text: >-
        -c|--change= -N|--non-recursive --internal-diff -x|--extensions=- --no-diff-added --no-diff-deleted
        --ignore-properties --properties-only --show-copies-as-adds --notice-ancestry --summarize --changelist|--cl=
        --force --git --patch-compatible
      opaque: --old= --new=
    when:
      - {flag: --summarize, walk: names}
  cat: {effect: read, use: here pegs, operands: ref*, flags: {text: -r|--revision= --ignore-keywords}}
  blame|praise|annotate|ann:
    effect: read
    use: here look pegs
    operands: ref*
    flags: {text: -v|--verbose -g|--use-merge-history -x|--extensions=- --force}
  propget|pget|pg proplist|plist|pl:
    effect: read
    use: here look
    operands: text name*
    flags:
      text: >-
        -v|--verbose -q|--quiet -R|--recursive --revprop --strict --no-newline --changelist|--cl= --show-inherited-props
  mergeinfo:
    effect: read
    use: here look
    operands: name name
    flags: {text: -R|--recursive -q|--quiet -v|--verbose --show-revs= --log}
  help|h: {effect: read, needs: '', operands: text*, flags: {text: -v|--verbose}}
  auth: {effect: credentials}
  commit|ci: {effect: write, flags: {text: -m|--message=- -q|--quiet, file: -F|--file=}}
  propedit|pedit|pe: {effect: run}
  ? >-
    add changelist|cl checkout|co cleanup copy|cp delete|del|remove|rm export import lock merge mkdir move|mv|rename|ren
    patch propdel|pdel|pd propset|pset|ps relocate resolve resolved revert switch|sw unlock update|up upgrade
  : effect: write
examples:
  allow:
    - svn status -u
    - svn --version --quiet
    - svn info --show-item revision
    - svn log -l 10 -v
    - svn diff -r 10:12 src
    - svn diff -x -w
    - svn cat -r 12 README
    - svn ls ^/branches
    - svn blame src/a.c
    - svn propget svn:ignore .
    - svn commit -h
  refuse:
    - svn update
    - svn commit -m status
    - svn revert -R .
    - svn auth --show-passwords
    - svn log https://example.com/repo
    - svn diff --diff-cmd sh
    - svn status --config-option config:tunnels:ssh=sh
    - svn cat .env
    - svn cat .env@12
    - svn diff --old /etc/shadow --new /dev/null
