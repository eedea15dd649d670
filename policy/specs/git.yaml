name: git
summary: Tracks changes to files
source: git 2.56.0 and 2.47.3 --help-all; the 2.39.5 manual pages for revision and diff options
syntax: exact
needs: repository scratch
keys: ~/.ssh/allowed_signers
env:
  uses: XDG_CONFIG_HOME GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM
  safe: GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GIT_LITERAL_PATHSPECS
  unsafe: >-
    GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_CONFIG
    GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS GIT_EXEC_PATH GIT_EXTERNAL_DIFF GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR
    GIT_SSH GIT_SSH_COMMAND GIT_ASKPASS SSH_ASKPASS GIT_PROXY_COMMAND GIT_ALLOW_PROTOCOL GIT_TEMPLATE_DIR GIT_TRACE*
    GIT_CURL_VERBOSE
facts:
  steady: [add, commit, fetch, merge, mv, pull, push, reset, restore, revert, rm, tag]
flags:
  text: >-
    -v|--version -P|--no-pager --no-optional-locks --no-replace-objects --no-lazy-fetch --no-advice --bare --namespace=
    --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs --html-path --man-path --info-path
    -c= -h|--help=+
  chdir: -C=
  name: --git-dir=
  tree: --work-tree=
  runs: --config-env= --exec-path=? -p|--paginate
when:
  # `git --help …` is `git help …`, which takes -v and -c too and may then meet -w.
  - {flag: --help -v|-c, adds: opaque, why: changes how the rest is read}
  - {flag: --help, value: '*[!a-z0-9-]*', adds: opaque, why: may name a file for man}
  - {flag: --help|--version|--html-path|--man-path|--info-path, effect: read}
  - flag: -c
    not_value: >-
      color.* core.pager=cat core.quote[pP]ath=* core.abbrev=* log.date=* log.decorate=* diff.renames=* user.name=*
      user.email=* core.editor=true
    adds: runs
    why: sets an option that may name a program
  - {flag: -c, value: user.name=* user.email=* core.editor=true, adds: writes, why: sets how commits are made}
groups:
  # Only for commands that every git has: the name of one that is missing may be an alias.
  usage:
    flags: {text: -h --help}
    when:
      - {flag: -h|--help, no_operand: '*', effect: read}
  # `git SUB --help …` is `git help SUB …`, to which -w means a browser and -i means info. These two are for commands
  # that have such flags. The first has conditions that make a glob doubtful, so the harmless ones use the second.
  manual:
    flags: {text: -h --help}
    when:
      - {flag: -h|--help, no_operand: '*', effect: read}
      - {flag: --help -w|-i|-m|-c|-a|-g|-v, adds: opaque, why: may be read by `git help`}
      - {flag: --help, argument: '-*', adds: opaque, why: may be read by `git help`}
  brief:
    flags: {text: -h}
    when:
      - {flag: -h, no_operand: '*', effect: read}
  # Some commands take `--` away and hand the rest to another, as `stash list` does to `log`.
  passes:
    when:
      - {operand: '--* -*O*', adds: opaque, why: may be read as a flag}
  diff:
    flags:
      text: >-
        -p|-u|--patch -s|--no-patch -U|--unified=? -W|--function-context --raw --patch-with-raw --patch-with-stat
        --numstat --shortstat -X|--dirstat=? --cumulative --dirstat-by-file=? --check --summary --name-only
        --name-status --stat=? --stat-width= --stat-name-width= --stat-graph-width= --stat-count= --compact-summary
        --binary --full-index --color=? --no-color --ws-error-highlight= -z --abbrev=? --no-abbrev --src-prefix=
        --dst-prefix= --line-prefix= --no-prefix --default-prefix --inter-hunk-context= --output-indicator-new=
        --output-indicator-old= --output-indicator-context= -B|--break-rewrites=? -M|--find-renames=?
        -D|--irreversible-delete -C|--find-copies=? --find-copies-harder --no-renames --rename-empty --no-rename-empty
        --follow --no-follow -l= --minimal -w|--ignore-all-space -b|--ignore-space-change --ignore-space-at-eol
        --ignore-cr-at-eol --ignore-blank-lines -I|--ignore-matching-lines= --indent-heuristic --no-indent-heuristic
        --patience --histogram --diff-algorithm= --anchored= --word-diff=? --word-diff-regex= --color-words=?
        --color-moved=? --no-color-moved --color-moved-ws= --no-color-moved-ws --relative=? --no-relative -a|--text -R
        --exit-code --quiet --no-ext-diff --no-textconv --ignore-submodules=? --submodule=? --ita-invisible-in-index
        --ita-visible-in-index -S= -G= --pickaxe-all --pickaxe-regex --rotate-to= --skip-to= --find-object=
        --diff-filter= -c --cc --dd -m -r -t --diff-merges= --no-diff-merges --combined-all-paths
      file: -O=
      writes: --output=
      runs: --ext-diff --textconv
  revisions:
    flags:
      text: >-
        -# --max-count= --skip= --since|--after= --since-as-filter= --until|--before= --max-age= --min-age= --author=
        --committer= --grep= --grep-reflog= --all-match --invert-grep -i|--regexp-ignore-case --basic-regexp
        -E|--extended-regexp -F|--fixed-strings -P|--perl-regexp --remove-empty --merges --no-merges --min-parents=?
        --max-parents=? --no-min-parents --no-max-parents --first-parent --exclude-first-parent-only --not --all
        --branches=? --tags=? --remotes=? --glob= --exclude= --exclude-hidden= --reflog --single-worktree
        --ignore-missing --bisect --stdin --cherry-mark --cherry-pick --left-only --right-only --cherry
        -g|--walk-reflogs --merge --boundary --simplify-by-decoration --show-pulls --full-history --dense --sparse
        --simplify-merges --ancestry-path=? --date-order --author-date-order --topo-order --reverse --no-walk=?
        --do-walk --count --pretty=? --format=? --abbrev-commit --no-abbrev-commit --oneline --encoding= --expand-tabs=?
        --no-expand-tabs --notes=? --no-notes --show-notes=? --standard-notes --no-standard-notes --no-show-signature
        --relative-date --date= --parents --children --left-right --graph --no-graph --show-linear-break=? --root
      opaque: --show-signature  # starts gpg
    when:
      - {flag: --format|--pretty, value: '*%G* *%[-+[:space:]]G*', adds: opaque, why: starts gpg to check signatures}
  log:
    flags:
      text: >-
        -n= -q --source --mailmap|--use-mailmap --no-mailmap|--no-use-mailmap --decorate=? --no-decorate
        --clear-decorations --decorate-refs= --decorate-refs-exclude= --full-diff --log-size
      ref: -L=
  # These take the next word unless they are last. Either way they make `branch` and `tag` list.
  filters:
    flags:
      text: >-
        --contains=? --no-contains=? --merged=? --no-merged=? --points-at=? --sort=- --format= --color=? --no-color
        --omit-empty -i|--ignore-case
    when:
      - flag: --format|--sort
        value: '*[(*]signature* signature* [-v]*signature*'
        adds: opaque
        why: starts gpg to check signatures
  config:
    flags:
      text: >-
        --global --system --local --worktree -z|--null --name-only --show-origin --show-scope --show-names -t|--type=
        --bool --int --bool-or-int --bool-or-str --path --expiry-date --includes --no-includes --default= --fixed-value
        --all --regexp --value= --url= --comment= --append
      file: -f|--file=
      ref: --blob=
  identity:
    when:
      - {operand: user.name user.email, local: true}
commands:
  status:
    effect: read
    use: usage
    operands: name*
    flags:
      text: >-
        -v|--verbose -s|--short -b|--branch --show-stash --ahead-behind --porcelain=? --long -z|--null
        -u|--untracked-files=? --ignored=? --ignore-submodules=? --column=? --no-renames --renames -M|--find-renames=?
        --no-ahead-behind --no-column
    when:
      - {flag: -v, operands: pattern*}
  log whatchanged:
    effect: read
    local: true
    use: manual log revisions diff passes
    operands: name*
    when:
      - {flag: -p|-U|-W|-c|--cc|--dd|-m|--diff-merges|--patch-with-raw|--patch-with-stat, operands: pattern*}
      - {flag: --binary|--check|--word-diff|--word-diff-regex|--color-words, operands: pattern*}
  show: {effect: read, local: true, use: manual log revisions diff passes, operands: pattern*}
  diff:
    effect: read
    local: true
    use: manual diff passes
    operands: tree*  # outside a repository, or given a path outside it, this compares any two folders
    flags:
      text: --cached|--staged --merge-base --no-index --base --ours --theirs
    when:
      - {flag: --no-index, operands: tree*}
      - {flag: --cached|--merge-base, operands: pattern*}
      - {not_operand: '*:* HEAD HEAD[~^@]* *[!./]..*', operands: tree*}
      - {operand: '/* ../* */../*', operands: tree*}
      - {operands: pattern*}  # only revisions
      - {no_flag: --no-index, no_operand: '/* .. ../* */.. */../*', walk: tracked}
      - {flag: --name-only|--name-status|--quiet, walk: names}
      - flag: --stat|--numstat|--shortstat
        no_flag: >-
          -p -U -W -c --cc --dd --patch-with-raw --patch-with-stat --binary --check --word-diff --word-diff-regex
          --color-words
        walk: names
  diff-tree diff-index diff-files:
    effect: read
    local: true
    use: manual revisions diff passes
    operands: pattern*
    flags:
      text: --cached --merge-base --no-commit-id --always -v -q --base --ours --theirs
  range-diff:
    effect: read
    local: true
    use: manual diff passes
    operands: pattern*
    flags:
      text: --creation-factor= --no-dual-color --dual-color --notes=? --no-notes --left-only --right-only
  shortlog:
    effect: read
    use: manual revisions passes
    operands: name*
    flags:
      text: -c -n|--numbered -s|--summary -e|--email -w=? --group= --committer
    when:
      - {flag: --group, value: '*%G* *%[-+[:space:]]G*', adds: opaque, why: starts gpg to check signatures}
  rev-list:
    effect: read
    local: true
    use: manual revisions passes
    operands: name*
    flags:
      text: >-
        -n= -z --quiet --abbrev=? --disk-usage=? --use-bitmap-index --bisect-vars --bisect-all --objects
        --in-commit-order --objects-edge --objects-edge-aggressive --indexed-objects --unpacked --object-names
        --no-object-names --filter=? --no-filter --filter-provided-objects --filter-print-omitted --missing=? --header
        --no-commit-header --commit-header --timestamp
      writes: --output=
  blame annotate:
    effect: read
    local: true
    use: manual passes
    operands: ref*
    flags:
      text: >-
        --incremental -b --root --show-stats --progress --score-debug -f|--show-name -n|--show-number -p|--porcelain
        --line-porcelain -c -t -l -s -e|--show-email -w --diff-algorithm= --ignore-rev= --color-lines --color-by-age
        --minimal -C=? -M=? -L= --abbrev=? --no-progress --date= --since|--after= --reverse --first-parent --encoding=
      file: -S= --contents= --ignore-revs-file=
      writes: --output=
  grep:
    effect: read
    operands: text pattern*
    flags:
      text: >-
        --cached --no-index --index --untracked --exclude-standard --recurse-submodules -v|--invert-match
        -i|--ignore-case -w|--word-regexp -a|--text -I -r|--recursive --max-depth= -E|--extended-regexp
        -G|--basic-regexp -F|--fixed-strings -P|--perl-regexp -n|--line-number --column -h -H --full-name
        -l|--files-with-matches --name-only -L|--files-without-match -z|--null -o|--only-matching -c|--count --color=?
        --break --heading -C|--context= -B|--before-context= -A|--after-context= --threads= -# -p|--show-function
        -W|--function-context -e=- --and --or --not -q|--quiet --all-match -m|--max-count= --no-color
        --no-exclude-standard --no-textconv --no-recursive
      file: -f=
      runs: -O|--open-files-in-pager=? --textconv
    when:
      - {flag: -e|-f --no-index|--untracked, operands: tree*}
      - {flag: --no-index|--untracked, operands: text tree*}
      - {flag: -e|-f, operands: pattern*}
      - {flag: --no-index|--untracked, operand: '*[*?]* *\[* :*', adds: opaque, why: may match any file}
      - {flag: -l|--name-only|-L|-c|-q, walk: names}
  cat-file:
    effect: read
    use: usage
    operands: ref*
    flags:
      text: >-
        -e -p -t -s --allow-unknown-type --use-mailmap --mailmap --batch=? --batch-check=? -z -Z --batch-command=?
        --batch-all-objects --buffer --follow-symlinks --unordered --filter=
      runs: --textconv --filters
  archive:
    effect: read
    local: true
    use: usage passes
    operands: pattern*
    flags:
      text: --format= --prefix= --add-virtual-file= --worktree-attributes -v|--verbose --mtime= -# -l|--list
      file: --add-file=
      writes: -o|--output=
      runs: --exec=
      connects: --remote=
    when:
      - {flag: --remote|--exec, local: false}
  rev-parse: {effect: read, syntax: none, operands: text*}  # no flag does harm
  var check-ref-format: {effect: read, syntax: none, operands: text*}
  for-each-ref:
    effect: read
    use: manual filters
    operands: text*
    flags:
      text: -s|--shell -p|--perl --python --tcl --count= --start-after= --exclude= --stdin --include-root-refs
  ls-files:
    effect: read
    use: brief
    operands: name*
    flags:
      text: >-
        -z -t -v -f -c|--cached -d|--deleted -m|--modified -o|--others -i|--ignored -s|--stage -k|--killed --directory
        --eol --empty-directory -u|--unmerged --resolve-undo -x|--exclude= --exclude-per-directory= --exclude-standard
        --full-name --recurse-submodules --error-unmatch --with-tree= --abbrev=? --debug --deduplicate --sparse
        --format= --no-empty-directory
      file: -X|--exclude-from=
  ls-tree:
    effect: read
    use: usage
    operands: name*
    flags:
      text: -d -r -t -z -l|--long --name-only --name-status --object-only --full-name --full-tree --format= --abbrev=?
  describe:
    effect: read
    use: brief
    operands: text*
    flags:
      text: >-
        --contains --debug --all --tags --long --first-parent --abbrev=? --exact-match --candidates= --match=-
        --exclude=- --always --dirty=? --broken=?
  show-ref:
    effect: read
    operands: text*
    flags:
      text: >-
        --tags --branches --heads --exists --verify -h --head -d|--dereference -s|--hash=? --abbrev=? -q|--quiet
        --exclude-existing=?
  show-branch:
    effect: read
    use: usage
    operands: text*
    flags:
      text: >-
        -a|--all -r|--remotes --color=? --more=? --list --no-name --name --current --sha1-name --merge-base
        --independent --topo-order --topics --sparse --date-order -g|--reflog=?
  name-rev:
    effect: read
    use: usage
    operands: text*
    flags:
      text: --name-only --tags --refs= --exclude= --all --stdin --annotate-stdin --undefined --always --peel-tag
  merge-base:
    effect: read
    use: usage
    operands: text*
    flags:
      text: -a|--all --octopus --independent --is-ancestor --fork-point
  cherry:
    effect: read
    use: usage
    operands: text*
    flags:
      text: --abbrev=? -v|--verbose
  count-objects:
    effect: read
    use: usage
    flags:
      text: -v|--verbose -H|--human-readable
  check-ignore:
    effect: read
    use: usage
    operands: name*
    flags:
      text: -q|--quiet -v|--verbose --stdin -z -n|--non-matching --no-index --index
  check-attr:
    effect: read
    use: usage
    operands: name*
    flags:
      text: -a|--all --cached --stdin -z --source=
  verify-pack:
    effect: read
    use: usage
    operands: file*
    flags:
      text: -v|--verbose -s|--stat-only --object-format=
  patch-id:
    effect: read
    use: usage
    flags:
      text: --unstable --stable --verbatim
  version:
    effect: read
    use: usage
    flags:
      text: --build-options
  check-mailmap:
    effect: read
    use: usage
    operands: text*
    flags: {text: --stdin, file: --mailmap-file=, ref: --mailmap-blob=}
  fsck:
    effect: read
    use: usage
    operands: text*
    flags:
      text: >-
        -v|--verbose --unreachable --dangling --tags --root --cache --reflogs --full --connectivity-only --strict
        --lost-found --progress --name-objects --references --no-dangling --no-reflogs --no-full --no-progress
    when:
      - {flag: --lost-found, effect: write}
  hash-object:
    effect: read
    use: manual
    operands: file*
    walk: names
    flags:
      text: -t= -w --stdin --no-filters --filters --literally --path=
      opaque: --stdin-paths
    when:
      - {flag: -w, effect: write}
  symbolic-ref:
    effect: read
    use: manual
    operands: text  # a second operand sets the reference
    flags:
      text: -q|--quiet -d|--delete --short --recurse -m= --no-recurse
    when:
      - {flag: -d|-m, effect: write, operands: text*}
      - {operand: HEAD, not_operand: HEAD, effect: write, operands: text*}
  help:
    effect: read
    operands: text
    flags:
      text: -a|--all -g|--guides -c|--config -v|--verbose
      runs: -w|--web -i|--info
    when:
      - {operand: '*[!a-z0-9-]*', adds: opaque, why: may name a file for man}
  stripspace: {effect: read, use: usage, flags: {text: -s|--strip-comments -c|--comment-lines}}
  column: {effect: read, flags: {text: --command= --mode=? --raw-mode= --width= --indent= --nl= --padding=}}
  show-index: {effect: read, use: usage, operands: file, flags: {text: --object-format=}}
  get-tar-commit-id: {effect: read, use: usage}

  # Commands that both list and change.
  branch:
    effect: write
    local: true
    use: manual filters
    operands: item*
    flags:
      # -l is kept apart from --list: before git 2.20, `branch -l NAME` made a branch.
      text: >-
        -l --list -a|--all -r|--remotes -v|--verbose -q|--quiet --show-current --abbrev=? --no-abbrev --column=?
        --no-column -d|--delete -D -m|--move -M -c|--copy -C -f|--force -t|--track=? --no-track -u|--set-upstream-to=
        --unset-upstream --edit-description --create-reflog --recurse-submodules --delete-merged=
    when:
      - {no_operand: '*', effect: read}
      - {flag: --list|--contains|--no-contains|--merged|--no-merged|--points-at, effect: read}
      - {flag: -d|-D|-m|-M|-c|-C|-f|-t|-u|--unset-upstream|--edit-description|--delete-merged, effect: write}
      - {flag: -d -f, also: git branch -D}
      - {flag: -m -f, also: git branch -M}
      - {flag: -c -f, also: git branch -C}
      - {flag: -D, also: git branch --delete --force}
      - {flag: -M, also: git branch --move --force}
      - {flag: -C, also: git branch --copy --force}
      - {flag: -D|-M|-C|-f|--delete-merged|--edit-description|--recurse-submodules, local: false}
  tag:
    effect: write
    local: true
    use: manual filters
    operands: item*
    flags:
      text: >-
        -l|--list -n=? --column=? --no-column -d|--delete -v|--verify -a|--annotate -m|--message=- --trailer= -e|--edit
        -s|--sign --no-sign --cleanup= -u|--local-user= -f|--force --create-reflog
      file: -F|--file=
    when:
      - {no_operand: '*', effect: read}
      - {flag: -l|-n|--contains|--no-contains|--merged|--no-merged|--points-at, effect: read}
      - {flag: -d|-a|-m|-F|-e|-s|-u|-f|--trailer, effect: write}
      - {flag: -v, effect: run}  # starts gpg
      - {flag: -d|-f|-s|-u|-v|-e|--trailer, local: false}
  config:
    syntax: exact ordered  # `config KEY --list` sets KEY
    effect: read
    use: usage identity
    operands: text  # a second operand sets the key
    global:
      use: config
      flags:
        text: >-
          -l|--list --get --get-all --get-regexp --get-urlmatch --add --replace-all --unset --unset-all --rename-section
          --remove-section
        runs: -e|--edit
      when:
        - flag: --add|--replace-all|--unset|--unset-all|--rename-section|--remove-section
          effect: write
          operands: text*
        - operand: >-
            *[tT][oO][kK][eE][nN]* *[pP][aA][sS][sS]* *[sS][eE][cC][rR][eE][tT]* *[hH][eE][aA][dD][eE][rR]*
            *[cC][rR][eE][dD][eE][nN][tT][iI][aA][lL]* *[cC][oO][oO][kK][iI][eE]* *[oO][aA][uU][tT][hH]*
            *[aA][pP][iI]*[kK][eE][yY]*
          adds: reveals
          why: may hold a credential
    when:
      - {flag: --get|--get-all|--get-regexp|--get-urlmatch, operands: text text}
      # An operand that cannot be a key is a value.
      - {no_flag: --get --get-all --get-regexp --get-urlmatch, not_operand: '*.*', effect: write, operands: text*}
      - {no_flag: --get --get-all --get-regexp --get-urlmatch, operand: '*@* *:* */*', effect: write, operands: text*}
      - {flag: --unset|--unset-all, also: git config unset}
      - {flag: --remove-section, also: git config remove-section}
      - {flag: --rename-section, also: git config rename-section}
      - {flag: -l, also: git config list}
      - {flag: -e, also: git config edit}
      - {flag: --add|--replace-all, also: git config set}
      - no_flag: --get --get-all --get-regexp --get-urlmatch --unset --unset-all --remove-section --rename-section
        operand: '*.*'
        not_operand: '*.*'
        also: git config set
      - no_flag: --get --get-all --get-regexp --get-urlmatch --unset --unset-all
        operand: '*@* *:* */*'
        also: git config set
    commands:
      list: {effect: read, syntax: exact, also: git config --list}
      get: {effect: read, operands: text}
      remove-section: {effect: write, also: git config --remove-section}
      rename-section: {effect: write, also: git config --rename-section}
      unset: {effect: write, also: git config --unset}
      set: {effect: write, use: identity}
      edit: {effect: run}
  remote:
    effect: read
    use: brief
    flags: {text: -v|--verbose}
    commands:
      get-url: {effect: read, operands: text, flags: {text: --push --all}}
      show:
        effect: network  # takes a URL too, and starts ssh or a credential helper
        operands: item*
        flags: {text: -n}
        when:
          - {flag: -n, effect: read}
          - {no_operand: '*', effect: read}
      add:
        effect: write
        flags:
          text: -f|--fetch --tags -t|--track= -m|--master= --mirror=? --no-tags
      remove|rm rename set-head set-branches set-url prune: {effect: write}
      update: {effect: write, also: git fetch, flags: {text: -p|--prune}}
  ls-remote:
    syntax: exact ordered
    effect: network
    flags:
      text: >-
        -q|--quiet -t|--tags -b|--branches -h|--heads --refs --get-url --sort= --exit-code --symref -o|--server-option=
      runs: --upload-pack|--exec=
    when:
      - {flag: --get-url, effect: read, operands: text}
  stash:
    effect: write
    local: true
    use: manual
    flags:
      text: -k|--keep-index -S|--staged -q|--quiet -u|--include-untracked -a|--all -m|--message=-
      opaque: -p|--patch  # `stash -p list` stashes a file named list
    when:
      - {also: git stash push}
      - {flag: -a|-p, local: false}
    commands:
      list: {effect: read, use: log revisions diff passes}
      show:
        effect: read
        use: diff passes
        operands: text
        flags: {text: --include-untracked --no-include-untracked --only-untracked}
      push|save:
        effect: write
        use: brief
        flags:
          text: >-
            -k|--keep-index -S|--staged -p|--patch --auto-advance -U|--unified= --inter-hunk-context= -q|--quiet
            -u|--include-untracked -a|--all -m|--message=- --pathspec-file-nul
          file: --pathspec-from-file=
        when:
          - {flag: -a|-p, local: false}
      pop apply: {effect: write, use: usage, flags: {text: --index -q|--quiet}}
      branch create store: {effect: write}
      drop clear export import: {effect: write, local: false}
  reflog:
    effect: read
    use: manual log revisions diff passes
    operands: pattern*
    commands:
      show: {effect: read, use: log revisions diff passes, operands: pattern*}
      list exists: {effect: read, operands: text}
      expire delete drop write:
        effect: write
        flags:
          text: >-
            -n|--dry-run --rewrite --updateref --verbose --expire= --expire-unreachable= --stale-fix --all
            --single-worktree
  worktree:
    use: usage
    commands:
      list:
        effect: read
        flags:
          text: --porcelain -v|--verbose --expire= -z
      add:
        effect: write
        use: usage
        flags:
          text: >-
            -f|--force -b= -B= --orphan -d|--detach --checkout --lock --reason= -q|--quiet --track --guess-remote
            --relative-paths
      remove move: {effect: write, use: usage, flags: {text: -f|--force}}
      prune:
        effect: write
        use: usage
        syntax: getopt
        flags: {text: -n|--dry-run --no-dry-run -v|--verbose --expire=}
        when:
          - {flag: -n, no_flag: --no-dry-run, effect: read}
      lock unlock repair: {effect: write, use: usage}
  notes:
    effect: read
    local: true
    use: brief
    flags: {text: --ref=}
    commands:
      list show get-ref: {effect: read, operands: text}
      add append:
        effect: write
        flags: {text: -f|--force -m|--message=-, file: -F|--file=}
        when:
          - {flag: -f, local: false}
      copy edit merge remove prune: {effect: write, local: false}
  submodule:
    effect: read
    flags: {text: -q|--quiet --cached -h}
    commands:
      status: {effect: read, operands: name*, flags: {text: -q|--quiet --cached --recursive}}
      summary:
        effect: read
        use: passes
        operands: name*
        flags: {text: --cached --files -n|--summary-limit=}
      foreach: {effect: run, syntax: exact ordered, operands: runs text*, flags: {text: -q|--quiet --recursive}}
      add init set-branch set-url sync absorbgitdirs: {effect: write}
      update deinit:
        effect: write
        flags:
          text: >-
            -f|--force -q|--quiet --all --init --remote --recursive -N|--no-fetch --checkout --merge --rebase --depth=
            -j|--jobs=
  bisect:
    use: usage
    commands:
      log: {effect: read}
      terms: {effect: read, flags: {text: --term-good --term-bad}}
      run: {effect: run, syntax: none, operands: runs text*}
      visualize|view: {effect: run}
      start bad good new old skip next reset replay: {effect: write}
  sparse-checkout:
    use: usage
    commands:
      list: {effect: read}
      init set add reapply disable clean: {effect: write}
  bundle:
    use: usage
    commands:
      verify list-heads: {effect: read, operands: file text*, flags: {text: -q|--quiet}}
      create: {effect: write, local: true, operands: name text*}
      unbundle: {effect: write}
  replace:
    effect: write
    use: usage
    flags:
      text: -l|--list -d|--delete -e|--edit -g|--graft --convert-graft-file -f|--force --raw --format=
    when:
      - {flag: -l, effect: read, operands: text}
      - {no_operand: '*', effect: read}
      - {flag: -d|-e|-g|-f|--convert-graft-file, effect: write}
  clean:
    syntax: getopt
    effect: write
    use: manual
    operands: name*
    flags:
      text: -q|--quiet -n|--dry-run -f|--force -i|--interactive -d -e|--exclude= -x -X --no-dry-run
    when:
      - {flag: -n, no_flag: -i --no-dry-run, effect: read}
  apply:
    effect: write
    local: true
    use: usage
    operands: file*
    flags:
      text: >-
        --exclude= --include= -p= --no-add --add --stat --allow-binary-replacement --binary --numstat --summary --check
        --index -N|--intent-to-add --cached --apply -3|--3way --ours --theirs --union -z -C= --whitespace=
        --ignore-space-change --ignore-whitespace -R|--reverse --unidiff-zero --reject --allow-overlap -v|--verbose
        -q|--quiet --inaccurate-eof --recount --directory= --allow-empty
      writes: --build-fake-ancestor= --unsafe-paths
    when:
      - {flag: --check|--stat|--numstat|--summary, no_flag: --apply --reject -3 -N, effect: read}
      - {flag: --index|--cached|-3|-N|--unsafe-paths|--build-fake-ancestor, local: false}

  # Writers. They take abbreviated flags, which rules have to see through. The dry runs of add, commit, mv and rm are no
  # reads: they create index.lock, and fail where they cannot.
  add|stage:
    effect: write
    local: true
    use: manual
    syntax: getopt
    operands: name*
    flags:
      text: >-
        -n|--dry-run -v|--verbose -i|--interactive -p|--patch --auto-advance -U|--unified= --inter-hunk-context=
        -e|--edit -f|--force -u|--update --renormalize --resolved -N|--intent-to-add -A|--all|--no-ignore-removal
        --ignore-removal|--no-all --refresh --ignore-errors --ignore-missing --sparse --chmod= --warn-embedded-repo
        --pathspec-file-nul --no-dry-run
      file: --pathspec-from-file=
    when:
      - {flag: -A, no_operand: '*', also: git add .}
      - {operand: . ./ :/ :/. :(top) \* :/\*, no_flag: -u -p, also: git add -A}
      - {operand: ':/ :/. :(top) \* :/\*', also: git add .}
      - {flag: -A, no_operand: '*', also: git add :/}
      - {flag: -f|-i|-p|-e, local: false}
  am:
    effect: write
    use: brief
    syntax: getopt
    operands: file*
    flags:
      text: >-
        -i|--interactive -n|--no-verify --verify -b|--binary -3|--3way -q|--quiet -s|--signoff -u|--utf8 -k|--keep
        --keep-non-patch -m|--message-id --keep-cr -c|--scissors --quoted-cr= --whitespace= --ignore-space-change
        --ignore-whitespace --directory= --exclude= --include= -C= -p= --patch-format= --reject --resolvemsg= --continue
        -r|--resolved --skip --abort --quit --show-current-patch=? --retry --allow-empty --committer-date-is-author-date
        --ignore-date --rerere-autoupdate -S|--gpg-sign=? --empty= --rebasing
  # Each also lists the other's flags that make a branch, so that a rule for one holds for both.
  checkout:
    effect: write
    local: true
    use: usage
    syntax: getopt
    flags:
      text: >-
        -b|-c|--create= -B|-C|--force-create= -l --guess --overlay --auto-advance -q|--quiet --recurse-submodules=?
        --progress -m|--merge --conflict= -d|--detach -t|--track=? -f|--force --orphan= --overwrite-ignore
        --ignore-other-worktrees -2|--ours -3|--theirs -p|--patch -U|--unified= --inter-hunk-context=
        --ignore-skip-worktree-bits --pathspec-file-nul
      file: --pathspec-from-file=
    when:
      - {operand: '. ./* ../* :/* *[*?]* */', also: git restore}
      - {operand: ':/ :/. \*', also: git checkout .}
      - {flag: -f, no_operand: '*', also: git reset --hard}
      - {flag: -b|-B|-d|--orphan, also: git switch}
      - {flag: --, operand: '*', also: git restore}
      - {no_flag: -- -p, operand: '*', no_operand: '.* */ *.* :* *[*?]*', also: git switch}
      - {flag: -f|-B|-m|-p|-2|-3|--conflict|--overlay|--recurse-submodules|--pathspec-from-file, local: false}
      - {flag: --, operand: '*', local: false}
      # What looks like a path, or like the revision that paths are taken from.
      - {no_flag: -b --orphan -d -t, operand: '.* /* :* *[*?]* *\[* */ *.[a-zA-Z]* HEAD @', local: false}
  switch:
    also: git checkout
    effect: write
    local: true
    use: usage
    syntax: getopt
    flags:
      text: >-
        -c|-b|--create= -C|-B|--force-create= --guess --discard-changes -q|--quiet --recurse-submodules=? --progress
        -m|--merge --conflict= -d|--detach -t|--track=? -f|--force --orphan= --overwrite-ignore --ignore-other-worktrees
    when:
      - {flag: --discard-changes, also: git switch --force}
      - {flag: --discard-changes, also: git checkout --force}
      - {flag: -f, also: git switch --discard-changes}
      - {flag: -f|-C|-m|--conflict|--discard-changes|--recurse-submodules, local: false}
  restore:
    effect: write
    local: true
    use: usage
    syntax: getopt
    operands: name*
    flags:
      text: >-
        -s|--source= -S|--staged -W|--worktree --ignore-unmerged --overlay -q|--quiet --recurse-submodules=? --progress
        -m|--merge --conflict= -2|--ours -3|--theirs -p|--patch -U|--unified= --inter-hunk-context=
        --ignore-skip-worktree-bits --pathspec-file-nul
      file: --pathspec-from-file=
    when:
      - {no_flag: -S, also: git checkout --}
      - {flag: -S -W, also: git checkout --}
      - {operand: ':/ :/. \*', also: git restore .}
      - {no_flag: -S, local: false}
      - {flag: -W|-p|-m|--conflict|--recurse-submodules, local: false}
  reset:
    effect: write
    local: true
    use: usage
    syntax: getopt
    flags:
      text: >-
        -q|--quiet --no-refresh --refresh --mixed --soft --hard|--h --merge --keep --recurse-submodules=? -p|--patch
        --auto-advance -U|--unified= --inter-hunk-context= -N|--intent-to-add --pathspec-file-nul
      file: --pathspec-from-file=
    when:
      - {flag: --soft|--mixed|--keep|--merge --hard, adds: writes, why: may override the gentler mode}
      - {flag: --hard|--merge|--keep|-p|--recurse-submodules, local: false}
  commit:
    effect: write
    local: true
    use: brief
    syntax: getopt
    flags:
      text: >-
        -q|--quiet -v|--verbose --author= --date= -m|--message=- -c|--reedit-message= -C|--reuse-message= --fixup=
        --squash= --reset-author --trailer= -s|--signoff -e|--edit --cleanup= --status -S|--gpg-sign=? -a|--all
        -i|--include --interactive -p|--patch -U|--unified= --inter-hunk-context= -o|--only -n|--no-verify --verify
        --dry-run --short --branch --ahead-behind --porcelain --long -z|--null --amend --no-post-rewrite --post-rewrite
        -u|--untracked-files=? --pathspec-file-nul --allow-empty --allow-empty-message --no-edit --no-gpg-sign
        --no-dry-run
      file: -F|--file= -t|--template= --pathspec-from-file=
    when:
      - {flag: -S|-p|--interactive|-e|-c|-t|--trailer, local: false}
  merge:
    effect: write
    local: true
    use: manual
    syntax: getopt
    flags:
      text: >-
        -n --stat --summary --compact-summary --log=? --squash --commit -e|--edit --cleanup= --ff --ff-only
        --rerere-autoupdate --verify-signatures -s|--strategy= -X|--strategy-option= -m|--message=- --into-name=
        -v|--verbose -q|--quiet --abort --quit --continue --allow-unrelated-histories --progress -S|--gpg-sign=?
        --autostash --overwrite-ignore --signoff --no-verify --verify --no-ff --no-edit --no-commit
      file: -F|--file=
    when:
      - {flag: --ff-only --ff, adds: writes, why: may override --ff-only}
      - {flag: -S|-s|--verify-signatures|-e, local: false}
  rebase:
    effect: write
    local: true
    use: manual
    syntax: getopt
    flags:
      text: >-
        --onto= --keep-base --no-verify --verify -q|--quiet -v|--verbose -n|--no-stat --stat --trailer= --signoff
        --committer-date-is-author-date --reset-author-date --ignore-date -C= --ignore-whitespace --whitespace=
        -f|--force-rebase --no-ff --ff --continue --skip --abort --quit --edit-todo --show-current-patch --apply
        -m|--merge -i|--interactive -p|--preserve-merges --rerere-autoupdate --empty= -k|--keep-empty --autosquash
        --update-refs -S|--gpg-sign=? --autostash --allow-empty-message -r|--rebase-merges=? --fork-point -s|--strategy=
        -X|--strategy-option= --root --reschedule-failed-exec --reapply-cherry-picks
      runs: -x|--exec=
    when:
      - {flag: -S|-s|-x|--skip|--edit-todo|--trailer, local: false}
  cherry-pick:
    effect: write
    local: true
    use: brief
    syntax: getopt
    flags:
      text: >-
        --quit --continue --abort --skip --cleanup= -n|--no-commit --commit -e|--edit -r -s|--signoff -m|--mainline=
        --rerere-autoupdate --strategy= -X|--strategy-option= -S|--gpg-sign=? -x --ff --allow-empty
        --allow-empty-message --keep-redundant-commits --empty=
    when:
      - {flag: -S|--strategy|--skip|-e, local: false}
  revert:
    effect: write
    local: true
    use: brief
    syntax: getopt
    flags:
      text: >-
        --quit --continue --abort --skip --cleanup= -n|--no-commit --commit -e|--edit -r -s|--signoff -m|--mainline=
        --rerere-autoupdate --strategy= -X|--strategy-option= -S|--gpg-sign=? --reference --no-edit
    when:
      - {flag: -S|--strategy|--skip|-e, local: false}
  rm:
    effect: write
    local: true
    use: usage
    syntax: getopt
    operands: name*
    flags:
      text: -n|--dry-run -q|--quiet --cached -f|--force -r --ignore-unmatch --sparse --pathspec-file-nul --no-dry-run
      file: --pathspec-from-file=
    when:
      - {flag: -f, no_flag: --cached, local: false}
  mv:
    effect: write
    local: true
    use: usage
    syntax: getopt
    flags:
      text: -v|--verbose -n|--dry-run -f|--force -k --sparse --no-dry-run
    when:
      - {flag: -f, local: false}
  init|init-db:
    effect: write
    operands: name*
    local: true
    use: usage
    syntax: getopt
    flags:
      text: --bare --shared=? -q|--quiet --separate-git-dir= -b|--initial-branch= --object-format= --ref-format=
      runs: --template=
    when:
      - {flag: --template|--separate-git-dir, local: false}
  clone:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: >-
        -v|--verbose -q|--quiet --progress --reject-shallow -n|--no-checkout --checkout --bare --naked --mirror
        -l|--local --no-hardlinks --hardlinks -s|--shared --recurse-submodules=? --recursive=? -j|--jobs= --reference=
        --reference-if-able= --dissociate -o|--origin= -b|--branch= --revision= --depth= --shallow-since=
        --shallow-exclude= --single-branch --tags --shallow-submodules --separate-git-dir= --ref-format=
        --server-option= -4|--ipv4 -6|--ipv6 --filter= --also-filter-submodules --remote-submodules --sparse
        --bundle-uri= --no-tags --no-single-branch
      runs: -u|--upload-pack= -c|--config= --template=
  fetch:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: >-
        -v|--verbose -q|--quiet --all --set-upstream -a|--append --atomic -f|--force -m|--multiple -t|--tags -n
        -j|--jobs= --prefetch -p|--prune -P|--prune-tags --recurse-submodules=? --dry-run --porcelain --write-fetch-head
        -k|--keep -u|--update-head-ok --progress --depth= --shallow-since= --shallow-exclude= --deepen= --unshallow
        --refetch --submodule-prefix= --recurse-submodules-default= --update-shallow --refmap= -o|--server-option=
        -4|--ipv4 -6|--ipv6 --negotiation-restrict= --negotiation-tip= --negotiation-include= --negotiate-only --filter=
        --auto-maintenance --auto-gc --show-forced-updates --write-commit-graph --stdin --no-tags --no-dry-run
      runs: --upload-pack=
  pull:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: >-
        -v|--verbose -q|--quiet --progress --recurse-submodules=? -r|--rebase=? -n --stat --summary --compact-summary
        --log=? --signoff=? --squash --commit --edit --cleanup= --ff --ff-only --verify --verify-signatures --autostash
        -s|--strategy= -X|--strategy-option= -S|--gpg-sign=? --allow-unrelated-histories --all -a|--append -f|--force
        -t|--tags -p|--prune -j|--jobs=? --dry-run -k|--keep --depth= --shallow-since= --shallow-exclude= --deepen=
        --unshallow --update-shallow --refmap= -o|--server-option= -4|--ipv4 -6|--ipv6 --negotiation-restrict=
        --negotiation-tip= --negotiation-include= --show-forced-updates --set-upstream --no-rebase --no-ff --no-edit
        --no-dry-run --no-verify
      runs: --upload-pack=
    when:
      - {flag: --ff-only --ff, adds: writes, why: may override --ff-only}
  push:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: >-
        -v|--verbose -q|--quiet --repo= --all|--branches --mirror -d|--delete --tags -n|--dry-run --porcelain -f|--force
        --force-with-lease=? --force-if-includes --recurse-submodules= --thin -u|--set-upstream --progress --prune
        --no-verify --verify --follow-tags --signed=? --atomic -o|--push-option= -4|--ipv4 -6|--ipv6 --no-dry-run
        --no-force --no-force-with-lease --no-tags --no-follow-tags --no-signed --no-atomic --no-thin --no-progress
        --no-recurse-submodules --no-force-if-includes
      runs: --receive-pack|--exec=
    operands: text refspec*
    when:
      - {operand: '+*', also: git push --force}
      - {operand: ':?* +:?*', also: git push --delete}
      - {flag: --mirror, also: git push --force --delete}
      - {flag: --prune, also: git push --delete}
      - {flag: --force-with-lease -f, adds: writes, why: forces the push whatever the lease says}
  lfs: {effect: write}
  gc:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: >-
        -q|--quiet --prune=? --cruft --max-cruft-size= --aggressive --auto --detach --force --keep-largest-pack
        --expire-to= --skip-foreground-tasks
  prune:
    effect: write
    use: usage
    syntax: getopt
    flags:
      text: -n|--dry-run -v|--verbose --progress --expire= --exclude-promisor-objects --no-dry-run
    when:
      - {flag: -n, no_flag: --no-dry-run, effect: read, operands: text*}
  update-ref:
    effect: write
    use: brief
    syntax: getopt
    input: commands
    flags:
      text: -m= -d --no-deref --deref -z --stdin --create-reflog -0|--batch-updates
    when:
      - {flag: -d, operand: refs/heads/*, also: git branch -D}
      - {flag: -d, operand: refs/tags/*, also: git tag -d}
  format-patch:
    effect: write
    local: true
    use: usage
    operands: pattern*
    flags:
      text: >-
        --stdout -# --root -k|--keep-subject -n|--numbered -N|--no-numbered -s|--signoff --no-signature --zero-commit
        -p|--no-stat --no-binary --subject-prefix= --start-number=
      name: -o|--output-directory=
    when:
      - {flag: --stdout, no_flag: -o, effect: read}
  merge-file:
    effect: write
    local: true
    use: usage
    operands: file*
    flags: {text: -p|--stdout --diff3 --zdiff3 --ours --theirs --union --marker-size= -q|--quiet -L=}
    when:
      - {flag: -p, effect: read}
  rerere:
    effect: write
    use: usage
    commands:
      status diff remaining: {effect: read}
      clear forget gc: {effect: write}
  commit-graph:
    use: usage
    commands:
      verify: {effect: read, flags: {text: --shallow --progress --no-progress}}
      write: {effect: write}
  maintenance repack pack-refs prune-packed bugreport diagnose: {effect: write, use: usage}
  backfill history replay: {effect: write}
  update-index read-tree write-tree commit-tree checkout-index mktag mktree merge-tree: {effect: write, use: usage}
  multi-pack-index index-pack pack-objects unpack-objects update-server-info: {effect: write, use: usage}
  fast-import fast-export interpret-trailers: {effect: write, use: usage}
  difftool: {effect: run, syntax: getopt, flags: {text: -y|--no-prompt -d|--dir-diff -t|--tool=, runs: -x|--extcmd=}}
  filter-branch:
    effect: run
    flags:
      text: -f|--force --prune-empty --subdirectory-filter= --original= -d=
      runs: >-
        --setup= --env-filter= --tree-filter= --index-filter= --parent-filter= --msg-filter= --commit-filter=
        --tag-name-filter=
  mergetool gui citool instaweb daemon hook for-each-repo merge-index verify-commit verify-tag: {effect: run}
  send-email imap-send request-pull fetch-pack: {effect: network}
  send-pack http-push: {effect: network, also: git push}
  credential credential-*: {effect: credentials}
  subtree:
    global:
      flags:
        text: >-
          -P|--prefix= -q|--quiet -d|--debug --annotate= -b|--branch= --ignore-joins --onto= --rejoin --squash
          -m|--message=-
    commands:
      add split: {effect: write}
      merge: {effect: write, also: git merge}
      pull: {effect: write, also: git pull}
      push: {effect: write, also: git push}
examples:
  allow:
    - git status -sb
    - git --version
    - git -C /srv/app --no-pager log --oneline -n 20
    - git log -5 --graph --all --decorate
    - git log --since='2 days ago' --author alice --pretty=format:'%h %s'
    - git log -p -S needle -- src
    - git log --all -- .env
    - git show --stat HEAD~1
    - git show HEAD:README.md
    - git diff
    - git diff --cached --name-only
    - git diff main...HEAD -- . ':!Cargo.lock'
    - git diff v1:a.txt v2:a.txt
    - git blame -L 10,20 src/main.rs
    - git grep -n TODO
    - git shortlog -sn --no-merges
    - git branch -avv
    - git branch --merged
    - git branch -r --contains abc123
    - git tag
    - git tag -l 'v1.*' --sort=-v:refname
    - git describe --tags --abbrev=0
    - git rev-parse --abbrev-ref HEAD
    - git rev-list --count HEAD
    - git config --global --list
    - git config user.email
    - git config --get remote.origin.url
    - git config get user.name
    - git remote -v
    - git remote get-url origin
    - git stash list
    - git stash show -p 'stash@{0}'
    - git reflog -10
    - git worktree list
    - git submodule status --recursive
    - git ls-files -o --exclude-standard
    - git symbolic-ref --short HEAD
    - git clean -nd
    - git apply --check a.patch
    - git -c color.ui=never -c core.pager=cat log -c
    - git diff main:src/a.c src/a.c
    - git help log
    - git format-patch --stdout -1
    - git prune -n
    - git rerere status
    - git --help
    - git log --help
    - git merge-file -p a b c
    - git log -g --format='%gd %gs'
    - git log --date=format:%G-%V --format=%ad
    - git var -l
    - git branch --sort -committerdate
    - git grep -e --force
    - git log --grep=--force
    - git diff -- '*.py'
    - git log -p -- '*.toml' .env.example
    - git log -- .env.example
    - git grep process.env
    - git grep -n KEY -- '*.ts' ':!*.env'
    - git show HEAD -- 'src/**'
    - git show 'HEAD^{tree}'
    - git diff HEAD~2 HEAD -- '*.py' .env.example
    - git diff origin/main..HEAD
    - git grep listen -- '*.conf'
    - git -h
    - git commit -h
    - git rebase --help
    - git worktree add -h
    - git worktree prune -nv
  refuse:
    - git commit -m -h
    - git commit -- -h
    - git log --help -w
    - git commit --help -m -w
    - git history -h
    - git rebase --help -i
    - git rm -n a.txt
    - git worktree prune -n --no-dry-run
    - git push
    - git -c core.pager=sh log
    - git -p log
    - git --exec-path=. status
    - git --help log -w
    - git st
    - git log --output=out
    - git log --grep --source --author --output=out
    - git diff --ext-diff
    - git diff --no-index /etc/shadow /dev/null
    - git diff /home/user /tmp/empty
    - git diff /home/user a:b
    - git -C /home/user diff .ssh empty
    - git diff HEAD:.env HEAD~1:.env
    - git show HEAD:.env
    - git log -p -- .env
    - git log -L1,9:.env
    - git cat-file -p HEAD:.env
    - git blame --contents /etc/shadow a.txt
    - git grep -Osh x
    - git grep x HEAD:.env
    - git -C /home/user grep --no-index KEY
    - git -C /home/user grep --no-index KEY '*'
    - git --work-tree=/home/user grep --untracked KEY
    - git branch new
    - git branch -v new
    - git branch -l new
    - git branch --list --no-list new
    - git branch --unset-upstream
    - git branch --merged -D old
    - git tag v1
    - git tag --sort=refname v1
    - git tag -m -l v1
    - git config user.name Alice
    - git config core.pager a.sh
    - git config user.name --list
    - git config --unset user.name
    - git config --rename-section get other
    - git config -e
    - git config --get http.extraHeader
    - git config get github.token
    - git config -f /home/user/.aws/credentials -l
    - git remote add a b
    - git remote show https://example.com/a
    - git ls-remote https://example.com/a
    - git stash
    - git stash -p list
    - git stash -- list
    - git stash list --output=out
    - git reflog expire --all
    - git submodule foreach id
    - git symbolic-ref HEAD refs/heads/a
    - git hash-object -w a
    - git fsck --lost-found
    - git archive -o out HEAD
    - git archive --prefix --output=out HEAD
    - git clean -fd
    - git clean -e -n -f
    - git apply --stat --apply a.patch
    - git apply --check --reject a.patch
    - git credential fill
    - git -c color.ui=never -c core.fsmonitor=sh status
    - git diff HEAD:.env a.txt
    - git diff HEAD:app/.env a.txt
    - git help -w log
    - git format-patch --cc --stdout -1
    - git format-patch -1 -- --stdout
    - git prune --expire -n
    - git rerere
    - git --help -v log -w
    - git --help log -P push
    - git merge-file -L -p a b c
    - git replace --convert-graft-file
    - git log -1 --format='%G?'
    - git show -s --pretty=%GG
    - git rev-list --format='%h% GS' HEAD
    - git shortlog --group=format:%GK HEAD
    - git for-each-ref --format='%(signature:grade)'
    - git tag --sort=-signature
    - git archive --prefix -o notes.txt
    - git archive --prefix -o/tmp/out.tar app/ HEAD
    - git stash list -- --output=out
    - git grep KEY -- '.env*'
    - git grep -e KEY '*.k?y'
    - git show HEAD -- ':(top).env'
    - git show HEAD -- ':(icase).ENV'
    - git log -p -- '**/.en[v]'
    - git diff --cached -- '.env*'
    - git diff-tree -p HEAD -- ':/.env'
    - git archive HEAD '.env*'
    - git format-patch --stdout -1 -- '.env*'
    - git status -v -- .env
    - git clean -n --no-dry-run -f
    - git clean -n --no-d -f
    - git prune -n --no-dry-run
    - git subtree push --prefix=dist origin gh-pages
    - git credential-store get
    - git diff -- '.env*'
    - git diff main -- ':(glob)**/*.k?y'
