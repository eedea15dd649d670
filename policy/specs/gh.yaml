name: gh
summary: Works with GitHub
source: 'gh 2.102.0, gh help reference and gh help environment'
syntax: pflag
needs: network repository scratch  # it asks git for the remotes and the branch
keys: ~/.config/gh $GH_CONFIG_DIR ~/.ssh/config  # ssh resolves a remote's host alias
caches: '~/.cache/gh ~/.local/state/gh'
secrets: [secret set -b|--body=]
env:
  safe: GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER GH_FORCE_TTY GH_MDWIDTH
  uses: >-
    GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN GH_HOST GH_REPO GH_CONFIG_DIR GH_TELEMETRY
    DO_NOT_TRACK XDG_CONFIG_HOME DBUS_SESSION_BUS_ADDRESS
  unsafe: GH_DEBUG GH_PAGER GH_BROWSER GH_EDITOR GH_PATH BROWSER
flags: {text: --version}
use: help
when:
  - {flag: --version, effect: read}
global: {flags: {text: -h|--help}}
groups:
  help: {when: [{flag: --help, no_operand: '*', effect: read}]}
  repo:
    flags: {text: -R|--repo=}
    when:
      - flag: --repo
        value: '*/*/* *:* *@*'
        not_value: 'github.com/* https://github.com/*'
        adds: connects
        why: names a host
  url:
    when:
      - operand: '*://*'
        not_operand: 'https://github.com/* https://gist.github.com/*'
        adds: connects
        why: names a host
  # A template has Go's own functions and ones that format text, such as `tablerow` and `timeago`. None reads the
  # environment or a file, but a query can, with `env`.
  output: {flags: {jq: -q|--jq=, selector: -t|--template=}}
commands:
  alias:
    global: {use: help}
    commands:
      delete: {effect: write, flags: {text: --all}}
      import: {effect: write, flags: {text: --clobber}}
      list|ls: {effect: read}
      set: {effect: write, flags: {text: --clobber -s|--shell}}
  api:
    effect: read
    use: output
    flags:
      text: >-
        --allow-escape-sequences --cache= --paginate --silent --slurp -H|--header= -X|--method= -i|--include
        -p|--preview=
      api-field: -f|--raw-field= -F|--field=
      connects: --hostname=
      writes: --input=
      reveals: --verbose
    operands: ref
    when:
      - {flag: --method, not_value: GET get HEAD, not_operand: graphql, adds: writes, why: is not a GET}
      - {flag: --method, not_value: GET get POST post, operand: graphql, adds: writes, why: is no way to send a query}
      - {flag: -f|-F, no_flag: --method, not_operand: graphql, adds: writes, why: makes the request a POST}
      - {flag: -F, value: '*=@*', adds: opaque, why: sends a file}
      - flag: -F
        value: 'query*{branch}* query*:branch* query*{repo}* query*:repo* query*{owner}* query*:owner*'
        adds: opaque
        why: takes part of its text from the repository
      - {operand: '*://* //*', adds: connects, why: names a host}
      - flag: --header
        not_value: '[Aa]ccept:* X-GitHub-Api-Version:*'
        adds: opaque
        why: may change the method or the login
      - {operand: '*/.env\?* */.env.*\?* *.key\?*', adds: reveals, why: may name a protected file}
  auth:
    global: {use: help}
    commands:
      login:
        effect: write
        flags:
          text: >-
            --insecure-storage --skip-ssh-key --with-token -c|--clipboard -h|--hostname= -p|--git-protocol= -s|--scopes=
            -w|--web
      logout: {effect: write, flags: {text: -h|--hostname= -u|--user=}}
      refresh:
        effect: write
        flags: {text: --insecure-storage --reset-scopes -c|--clipboard -h|--hostname= -r|--remove-scopes= -s|--scopes=}
      setup-git: {effect: write, flags: {text: -f|--force -h|--hostname=}}
      status:
        effect: read
        flags:
          jq: --jq=
          text: --json= -a|--active -h|--hostname=
          reveals: -t|--show-token
          selector: --template=
        when:
          - {flag: -t, also: gh auth token}
      switch: {effect: write, flags: {text: -h|--hostname= -u|--user=}}
      token: {effect: credentials, flags: {text: -h|--hostname= -u|--user=}}
      git-credential: {effect: credentials}
  browse: {effect: run}
  cache:
    global: {use: help repo}
    commands:
      delete: {effect: write, flags: {text: --succeed-on-no-caches -a|--all -r|--ref=}}
      list|ls:
        effect: read
        use: output
        flags: {text: --json= -L|--limit= -O|--order= -S|--sort= -k|--key= -r|--ref=}
  codespace|cs:
    global: {use: help}
    commands:
      code: {effect: run, flags: {text: --insiders --repo-owner= -R|--repo= -c|--codespace= -w|--web}}
      cp:
        effect: run
        operands: tree*
        flags: {text: --repo-owner= -R|--repo= -c|--codespace= -e|--expand -p|--profile= -r|--recursive}
      create:
        effect: write
        flags:
          text: >-
            --default-permissions --devcontainer-path= --idle-timeout= --retention-period= -R|--repo= -b|--branch=
            -d|--display-name= -l|--location= -m|--machine= -s|--status -w|--web
      delete:
        effect: write
        flags: {text: --all --days= --repo-owner= -R|--repo= -c|--codespace= -f|--force -o|--org= -u|--user=}
      edit: {effect: write, flags: {text: --repo-owner= -R|--repo= -c|--codespace= -d|--display-name= -m|--machine=}}
      jupyter: {effect: run, flags: {text: --repo-owner= -R|--repo= -c|--codespace=}}
      list|ls:
        effect: read
        use: output
        flags: {text: --json= -L|--limit= -R|--repo= -o|--org= -u|--user=, runs: -w|--web}
      logs: {effect: run, flags: {text: --repo-owner= -R|--repo= -c|--codespace= -f|--follow}}
      rebuild: {effect: write, flags: {text: --full --repo-owner= -R|--repo= -c|--codespace=}}
      ssh:
        effect: run
        flags:
          text: --config --debug-file= --profile= --repo-owner= --server-port= -R|--repo= -c|--codespace= -d|--debug
      stop: {effect: write, flags: {text: --repo-owner= -R|--repo= -c|--codespace= -o|--org= -u|--user=}}
      view: {effect: read, use: output, flags: {text: --json= --repo-owner= -R|--repo= -c|--codespace=}}
  completion: {effect: read, needs: keys, flags: {text: -s|--shell=}, operands: text}
  config:
    global: {use: help}
    commands:
      clear-cache: {effect: write}
      get:
        effect: read
        flags: {text: -h|--host=}
        operands: text
        when:
          - {operand: '*token*', adds: reveals, why: is the stored token}
          - {operand: '*token*', also: gh auth token}
      list|ls: {effect: read, flags: {text: -h|--host=}}
      set: {effect: write, flags: {text: -h|--host=}}
  copilot: {effect: run, flags: {text: --remove}}
  discussion:
    global: {use: help repo}
    commands:
      comment: {effect: write, flags: {text: --delete --edit --yes -b|--body=-, file: -F|--body-file=}}
      create: {effect: write, flags: {file: -F|--body-file=, text: -b|--body=- -c|--category= -l|--label= -t|--title=}}
      edit:
        effect: write
        flags: {text: --add-label= --remove-label= -b|--body=- -c|--category= -t|--title=, file: -F|--body-file=}
      list|ls:
        effect: read
        use: output
        flags:
          text: >-
            --after= --answered --json= --order= --sort= -A|--author= -L|--limit= -S|--search=- -c|--category=
            -l|--label= -s|--state=
          runs: -w|--web
      view:
        effect: read
        use: output url
        flags: {text: --after= --json= --order= -L|--limit= -c|--comments, runs: -w|--web}
        operands: text
  extension|extensions|ext:
    use: help
    commands:
      browse: {effect: run, flags: {text: --debug -s|--single-column}}
      create: {effect: write, flags: {text: --precompiled=}}
      exec: {effect: run}
      install: {effect: write, flags: {text: --force --pin=}}
      list|ls: {effect: read}
      remove|uninstall: {effect: write}
      search:
        effect: read
        use: output
        flags: {text: --json= --license= --order= --owner= --sort= -L|--limit=, runs: -w|--web}
        operands: text*
      upgrade: {effect: write, flags: {text: --all --dry-run --force}}
  gist:
    needs: network
    global: {use: help}
    commands:
      clone: {effect: write}
      create|new: {effect: write, operands: file*, flags: {text: -d|--desc= -f|--filename= -p|--public -w|--web}}
      delete: {effect: write, flags: {text: --yes}}
      edit: {effect: write, flags: {text: -a|--add= -d|--desc= -f|--filename= -r|--remove=}}
      list|ls: {effect: read, flags: {text: --filter= --include-content --public --secret -L|--limit=}}
      rename: {effect: write}
      view:
        effect: read
        flags: {text: --allow-escape-sequences --files -r|--raw, runs: -w|--web, pattern: -f|--filename=}
        operands: text
        use: url
  gpg-key:
    needs: network
    global: {use: help}
    commands:
      add: {effect: write, flags: {text: -t|--title=}}
      delete: {effect: write, flags: {text: -y|--yes}}
      list|ls: {effect: read}
  issue:
    global: {use: help repo}
    commands:
      close: {effect: write, flags: {text: --duplicate-of= -c|--comment= -r|--reason=}}
      comment:
        effect: write
        flags:
          text: --attach= --create-if-none --delete-last --edit-last --yes -b|--body=- -e|--editor -w|--web
          file: -F|--body-file=
      create|new:
        effect: write
        flags:
          text: >-
            --attach= --blocked-by= --blocking= --parent= --recover= --type= -T|--template= -a|--assignee= -b|--body=-
            -e|--editor -l|--label= -m|--milestone= -p|--project= -t|--title= -w|--web
          file: -F|--body-file=
      delete: {effect: write, flags: {text: --yes|--confirm}}
      develop:
        effect: write
        use: url
        flags: {text: --branch-repo= --worktree= -b|--base= -c|--checkout -l|--list -n|--name=}
        when:
          - {flag: --list, no_flag: --branch-repo --worktree --base --checkout --name, effect: read, operands: text}
      edit:
        effect: write
        flags:
          text: >-
            --add-assignee= --add-blocked-by= --add-blocking= --add-label= --add-project= --add-sub-issue= --attach=
            --parent= --remove-assignee= --remove-blocked-by= --remove-blocking= --remove-label= --remove-milestone
            --remove-parent --remove-project= --remove-sub-issue= --remove-type --type= -b|--body=- -m|--milestone=
            -t|--title=
          file: -F|--body-file=
      list|ls:
        effect: read
        use: output
        flags:
          text: >-
            --app= --json= --mention= --type= -A|--author= -L|--limit= -S|--search=- -a|--assignee= -l|--label=
            -m|--milestone= -s|--state=
          runs: -w|--web
      lock: {effect: write, flags: {text: -r|--reason=}}
      pin: {effect: write}
      reopen: {effect: write, flags: {text: -c|--comment=}}
      status: {effect: read, use: output, flags: {text: --json=}}
      transfer: {effect: write}
      unlock: {effect: write}
      unpin: {effect: write}
      view:
        effect: read
        use: output url
        flags: {text: --json= -c|--comments, runs: -w|--web}
        operands: text
  label:
    global: {use: help repo}
    commands:
      clone: {effect: write, flags: {text: -f|--force}}
      create: {effect: write, flags: {text: -c|--color= -d|--description= -f|--force}}
      delete: {effect: write, flags: {text: --yes|--confirm}}
      edit: {effect: write, flags: {text: -c|--color= -d|--description= -n|--name=}}
      list|ls:
        effect: read
        use: output
        flags: {text: --json= --order= --sort= -L|--limit= -S|--search=-, runs: -w|--web}
  licenses environment formatting exit-codes reference: {effect: read, needs: keys}
  org:
    needs: network
    global: {use: help}
    commands:
      list|ls: {effect: read, flags: {text: -L|--limit=}}
  pr:
    global: {use: help repo}
    commands:
      checkout|co: {effect: write, flags: {text: --detach --recurse-submodules --worktree= -b|--branch= -f|--force}}
      checks:
        effect: read
        use: output url
        flags: {text: --fail-fast --json= --required --watch -i|--interval=, runs: -w|--web}
        operands: text
      close: {effect: write, flags: {text: -c|--comment= -d|--delete-branch}}
      comment:
        effect: write
        flags:
          text: --attach= --create-if-none --delete-last --edit-last --yes -b|--body=- -e|--editor -w|--web
          file: -F|--body-file=
      create|new:
        effect: write
        flags:
          text: >-
            --attach= --dry-run --fill-first --fill-verbose --no-maintainer-edit --recover= -B|--base= -H|--head=
            -T|--template= -a|--assignee= -b|--body=- -d|--draft -e|--editor -f|--fill -l|--label= -m|--milestone=
            -p|--project= -r|--reviewer= -t|--title= -w|--web
          file: -F|--body-file=
      diff:
        effect: read
        flags: {text: --allow-escape-sequences --color= --name-only --patch -e|--exclude=, runs: -w|--web}
        operands: text
        use: url
      edit:
        effect: write
        flags:
          text: >-
            --add-assignee= --add-label= --add-project= --add-reviewer= --attach= --remove-assignee= --remove-label=
            --remove-milestone --remove-project= --remove-reviewer= -B|--base= -b|--body=- -m|--milestone= -t|--title=
          file: -F|--body-file=
      list|ls:
        effect: read
        use: output
        flags:
          text: >-
            --app= --json= -A|--author= -B|--base= -H|--head= -L|--limit= -S|--search=- -a|--assignee= -d|--draft
            -l|--label= -s|--state=
          runs: -w|--web
      lock: {effect: write, flags: {text: -r|--reason=}}
      merge:
        effect: write
        flags:
          text: >-
            --admin --auto --disable-auto --match-head-commit= -A|--author-email= -b|--body=- -d|--delete-branch
            -m|--merge -r|--rebase -s|--squash -t|--subject=
          file: -F|--body-file=
      ready: {effect: write, flags: {text: --undo}}
      reopen: {effect: write, flags: {text: -c|--comment=}}
      revert: {effect: write, flags: {file: -F|--body-file=, text: -b|--body=- -d|--draft -t|--title=}}
      review:
        effect: write
        flags: {file: -F|--body-file=, text: -a|--approve -b|--body=- -c|--comment -r|--request-changes}
      status: {effect: read, use: output, flags: {text: --json= -c|--conflict-status}}
      unlock: {effect: write}
      update-branch: {effect: write, flags: {text: --rebase}}
      view:
        effect: read
        use: output url
        flags: {text: --json= -c|--comments, runs: -w|--web}
        operands: text
  project:
    global: {use: help}
    commands:
      close: {effect: write, flags: {text: --format= --owner= --undo -q|--jq= -t|--template=}}
      copy:
        effect: write
        flags: {text: --drafts --format= --source-owner= --target-owner= --title= -q|--jq= -t|--template=}
      create: {effect: write, flags: {text: --format= --owner= --title= -q|--jq= -t|--template=}}
      delete: {effect: write, flags: {text: --format= --owner= -q|--jq= -t|--template=}}
      edit:
        effect: write
        flags: {text: --format= --owner= --readme= --title= --visibility= -d|--description= -q|--jq= -t|--template=}
      field-create:
        effect: write
        flags: {text: --data-type= --format= --name= --owner= --single-select-options= -q|--jq= -t|--template=}
      field-delete: {effect: write, flags: {text: --format= --id= -q|--jq= -t|--template=}}
      field-list:
        effect: read
        use: output
        flags: {text: --format= --owner= -L|--limit=}
        operands: text
      item-add: {effect: write, flags: {text: --format= --owner= --url= -q|--jq= -t|--template=}}
      item-archive: {effect: write, flags: {text: --format= --id= --owner= --undo -q|--jq= -t|--template=}}
      item-create: {effect: write, flags: {text: --body= --format= --owner= --title= -q|--jq= -t|--template=}}
      item-delete: {effect: write, flags: {text: --format= --id= --owner= -q|--jq= -t|--template=}}
      item-edit:
        effect: write
        flags:
          text: >-
            --body= --clear --date= --field= --field-id= --format= --id= --iteration-id= --number= --owner=
            --project-id= --single-select-option-id= --text= --title= --url= --value= -q|--jq= -t|--template=
      item-list:
        effect: read
        use: output
        flags: {text: --field= --field-id= --format= --owner= --query= -L|--limit=}
        operands: text
      link: {effect: write, flags: {text: --owner= -R|--repo= -T|--team=}}
      list|ls:
        effect: read
        use: output
        flags: {text: --closed --format= --owner= -L|--limit=, runs: -w|--web}
      mark-template: {effect: write, flags: {text: --format= --owner= --undo -q|--jq= -t|--template=}}
      unlink: {effect: write, flags: {text: --owner= -R|--repo= -T|--team=}}
      view:
        effect: read
        use: output
        flags: {text: --format= --owner=, runs: -w|--web}
        operands: text
  release:
    global: {use: help repo}
    commands:
      create|new:
        effect: write
        flags:
          text: >-
            --discussion-category= --fail-on-no-commits --generate-notes --latest --notes-from-tag --notes-start-tag=
            --target= --verify-tag -d|--draft -n|--notes=- -p|--prerelease -t|--title=
          file: -F|--notes-file=
      delete: {effect: write, flags: {text: --cleanup-tag -y|--yes}}
      delete-asset: {effect: write, flags: {text: -y|--yes}}
      download:
        effect: write
        flags:
          text: --allow-escape-sequences --clobber --skip-existing -A|--archive= -D|--dir= -O|--output= -p|--pattern=
      edit:
        effect: write
        flags:
          text: >-
            --discussion-category= --draft --latest --prerelease --tag= --target= --verify-tag -n|--notes=- -t|--title=
          file: -F|--notes-file=
      list|ls:
        effect: read
        use: output
        flags: {text: --exclude-drafts --exclude-pre-releases --json= -L|--limit= -O|--order=}
      upload: {effect: write, flags: {text: --clobber}}
      verify: {effect: write, flags: {text: --format= -q|--jq= -t|--template=}}
      verify-asset: {effect: write, flags: {text: --format= -q|--jq= -t|--template=}}
      view: {effect: read, use: output, flags: {text: --json=, runs: -w|--web}, operands: text}
  repo:
    global: {use: help}
    commands:
      archive: {effect: write, flags: {text: -y|--yes}}
      autolink:
        global: {use: repo}
        commands:
          create|new: {effect: write, flags: {text: -n|--numeric}}
          delete: {effect: write, flags: {text: --yes}}
          list|ls: {effect: read, use: output, flags: {text: --json=, runs: -w|--web}}
          view: {effect: read, use: output, flags: {text: --json=}, operands: text}
      clone: {effect: write, flags: {text: --no-upstream -u|--upstream-remote-name=}}
      create|new:
        effect: write
        flags:
          text: >-
            --add-readme --disable-issues --disable-wiki --include-all-branches --internal --private --public --push
            -c|--clone -d|--description= -g|--gitignore= -h|--homepage= -l|--license= -p|--template= -r|--remote=
            -s|--source= -t|--team=
        when:
          - {flag: --push, also: git push}
      delete: {effect: write, flags: {text: --yes|--confirm}}
      deploy-key:
        global: {use: repo}
        commands:
          add: {effect: write, flags: {text: -t|--title= -w|--allow-write}}
          delete: {effect: write}
          list|ls: {effect: read, use: output, flags: {text: --json=}}
      edit:
        effect: write
        flags:
          text: >-
            --accept-visibility-change-consequences --add-topic= --allow-forking --allow-update-branch --default-branch=
            --delete-branch-on-merge --enable-advanced-security --enable-auto-merge --enable-discussions --enable-issues
            --enable-merge-commit --enable-projects --enable-rebase-merge --enable-secret-scanning
            --enable-secret-scanning-push-protection --enable-squash-merge --enable-wiki --remove-topic=
            --squash-merge-commit-message= --template --visibility= -d|--description= -h|--homepage=
      fork: {effect: write, flags: {text: --clone --default-branch-only --fork-name= --org= --remote --remote-name=}}
      gitignore:
        commands:
          list|ls: {effect: read}
          view: {effect: read, operands: text}
      license:
        commands:
          list|ls: {effect: read}
          view: {effect: read, flags: {runs: -w|--web}, operands: text}
      list|ls:
        effect: read
        use: output
        flags:
          text: --archived --fork --json= --no-archived --source --topic= --visibility= -L|--limit= -l|--language=
        operands: text
      read-dir: {effect: read, use: output repo, flags: {text: --json= --ref=}, operands: text}
      read-file:
        effect: read
        use: output repo
        flags: {text: --allow-escape-sequences --clobber --json= --ref=, writes: -o|--output=}
        operands: ref
      rename: {effect: write, flags: {text: -y|--yes}}
      set-default:
        effect: write
        flags: {text: -u|--unset -v|--view}
        when:
          - {flag: --view, no_flag: --unset, no_operand: '*', effect: read}
      sync: {effect: write, flags: {text: --force -b|--branch= -s|--source=}}
      unarchive: {effect: write, flags: {text: -y|--yes}}
      view:
        effect: read
        use: output
        flags: {text: --json= -b|--branch=, runs: -w|--web}
        operands: text
        when:
          - operand: '*/*/* *:* *@*'
            not_operand: 'github.com/* https://github.com/*'
            adds: connects
            why: names a host
  ruleset|rs:
    global: {use: help repo}
    commands:
      check: {effect: read, flags: {text: --default, runs: -w|--web}, operands: text}
      list|ls: {effect: read, flags: {text: -L|--limit= -o|--org= -p|--parents, runs: -w|--web}}
      view: {effect: read, flags: {text: -o|--org= -p|--parents, runs: -w|--web}, operands: text}
  run:
    global: {use: help repo}
    commands:
      cancel: {effect: write, flags: {text: --force}}
      delete: {effect: write}
      download: {effect: write, flags: {text: -D|--dir= -n|--name= -p|--pattern=}}
      list|ls:
        effect: read
        use: output
        flags:
          text: >-
            --created= --json= -L|--limit= -a|--all -b|--branch= -c|--commit= -e|--event= -s|--status= -u|--user=
            -w|--workflow=
      rerun: {effect: write, flags: {text: --failed -d|--debug -j|--job=}}
      view:
        effect: read
        use: output
        flags: {text: --exit-status --json= --log --log-failed -a|--attempt= -j|--job= -v|--verbose, runs: -w|--web}
        operands: text
      watch: {effect: read, flags: {text: --compact --exit-status -i|--interval=}, operands: text}
  search:
    needs: network
    global: {use: help}
    commands:
      code:
        effect: read
        use: output
        flags:
          text: --extension= --json= --language= --match= --owner= --size= -L|--limit= -R|--repo=
          runs: -w|--web
          pattern: --filename=
        operands: text*
      commits:
        effect: read
        use: output
        flags:
          text: >-
            --author= --author-date= --author-email= --author-name= --committer= --committer-date= --committer-email=
            --committer-name= --hash= --json= --merge --order= --owner= --parent= --sort= --tree= --visibility=
            -L|--limit= -R|--repo=
          runs: -w|--web
        operands: text*
      issues:
        effect: read
        use: output
        flags:
          text: >-
            --app= --archived --assignee= --author= --closed= --commenter= --comments= --created= --include-prs
            --interactions= --involves= --json= --label= --language= --locked --match= --mentions= --milestone=
            --no-assignee --no-label --no-milestone --no-project --order= --owner= --project= --reactions=
            --search-type= --sort= --state= --team-mentions= --updated= --visibility= -L|--limit= -R|--repo=
          runs: -w|--web
        operands: text*
      prs:
        effect: read
        use: output
        flags:
          text: >-
            --app= --archived --assignee= --author= --checks= --closed= --commenter= --comments= --created= --draft
            --interactions= --involves= --json= --label= --language= --locked --match= --mentions= --merged --merged-at=
            --milestone= --no-assignee --no-label --no-milestone --no-project --order= --owner= --project= --reactions=
            --review= --review-requested= --reviewed-by= --sort= --state= --team-mentions= --updated= --visibility=
            -B|--base= -H|--head= -L|--limit= -R|--repo=
          runs: -w|--web
        operands: text*
      repos:
        effect: read
        use: output
        flags:
          text: >-
            --archived --created= --followers= --forks= --good-first-issues= --help-wanted-issues= --include-forks=
            --json= --language= --license= --match= --number-topics= --order= --owner= --size= --sort= --stars= --topic=
            --updated= --visibility= -L|--limit=
          runs: -w|--web
        operands: text*
  secret:
    global: {use: help repo}
    commands:
      delete|remove: {effect: write, flags: {text: -a|--app= -e|--env= -o|--org= -u|--user}}
      list|ls:
        effect: read
        use: output
        flags: {text: --json= -a|--app= -e|--env= -o|--org= -u|--user}
      set:
        effect: write
        flags:
          text: >-
            --no-repos-selected --no-store -a|--app= -b|--body=- -e|--env= -o|--org= -r|--repos= -u|--user
            -v|--visibility=
          file: -f|--env-file=
  ssh-key:
    needs: network
    global: {use: help}
    commands:
      add: {effect: write, flags: {text: --type= -t|--title=}}
      delete: {effect: write, flags: {text: -y|--yes}}
      list|ls: {effect: read}
  status: {effect: read, needs: network, flags: {text: -e|--exclude= -o|--org=}}
  variable:
    global: {use: help repo}
    commands:
      delete|remove: {effect: write, flags: {text: -e|--env= -o|--org=}}
      get: {effect: read, use: output, flags: {text: --json= -e|--env= -o|--org=}, operands: text}
      list|ls: {effect: read, use: output, flags: {text: --json= -e|--env= -o|--org=}}
      set:
        effect: write
        flags: {text: -b|--body=- -e|--env= -o|--org= -r|--repos= -v|--visibility=, file: -f|--env-file=}
  workflow:
    global: {use: help repo}
    commands:
      disable: {effect: write}
      enable: {effect: write}
      list|ls: {effect: read, use: output, flags: {text: --json= -L|--limit= -a|--all}}
      run: {effect: write, flags: {text: --json -F|--field= -f|--raw-field= -r|--ref=}}
      view: {effect: read, flags: {text: -r|--ref= -y|--yaml, runs: -w|--web}, operands: text}
  version: {effect: read, needs: keys}
  help:
    effect: read
    needs: keys
    operands: text*
    when:
      - not_operand: >-
          add agent-task alias api archive attestation auth autolink browse cache cancel check checkout checks
          clear-cache clone close code codespace comment commits completion config copy cp create delete delete-asset
          deploy-key develop diff disable discussion download edit enable exec extension field-create field-delete
          field-list fork forward get gist gitignore gpg-key import install issue issues item-add item-archive
          item-create item-delete item-edit item-list jupyter label license licenses link list lock login logout logs
          mark-template merge org pin ports pr preview project prompter prs publish read-dir read-file ready rebuild
          refresh release remove rename reopen repo repos rerun revert review ruleset run search secret set set-default
          setup-git skill ssh ssh-key status stop switch sync token transfer trusted-root unarchive unlink unlock unpin
          update update-branch upgrade upload variable verify verify-asset view visibility watch workflow environment
          formatting exit-codes reference
        adds: opaque
        why: may be an extension or an alias
  co: {same_as: pr checkout}
examples:
  allow:
    - gh --version
    - gh pr --help
    - gh auth status
    - gh pr list --state open -L 20
    - 'gh pr ls -R cli/cli'
    - 'gh pr view 12 --json title,state --jq .title'
    - 'gh pr view https://github.com/cli/cli/pull/12 --comments'
    - gh pr checks 12 --watch
    - gh pr diff 12 --name-only
    - 'gh issue list --label bug --assignee @me'
    - gh run list --workflow ci.yml --branch main
    - gh run view 123 --log-failed
    - gh release view v1.0
    - 'gh repo view cli/cli'
    - gh secret list
    - 'gh search prs --author @me --state open'
    - 'gh api repos/cli/cli/pulls --paginate -q ''.[].title'''
    - 'gh api -X GET -H ''Accept: application/vnd.github+json'' /rate_limit'
    - gh pr create --help
    - gh api -X GET search/issues -f q=bug
    - gh repo set-default --view
    - gh issue list --search -label:bug
    - gh pr list --json title --template '{{range .}}{{.title}}{{end}}'
    - gh pr list -h
    - gh issue develop 12 --list
  refuse:
    - gh issue develop 12
    - gh issue develop 12 --list=false
    - gh auth logout -h github.com
    - gh repo edit -h https://example.com
    - gh auth token
    - gh auth status -t
    - gh config get -h github.com oauth_token
    - gh pr merge 12
    - gh pr merge 12 --help=false
    - gh pr view 12 --web
    - 'gh pr view https://example.com/a/b/pull/1'
    - 'gh pr list -R example.com/a/b'
    - 'gh pr list -R github.com/a/b -R example.com/a/b'
    - gh pr list --json title --jq env
    - 'gh repo view example.com/a/b'
    - gh repo read-file README.md --output x
    - gh run download 123
    - 'gh api -X DELETE repos/a/b'
    - 'gh api -X GET -X DELETE repos/a/b'
    - 'gh api repos/a/b/issues -f title=x'
    - gh api graphql --input q.json
    - 'gh api https://example.com/'
    - gh api user --hostname example.com
    - 'gh api repos/a/b -H ''X-HTTP-Method-Override: DELETE'''
    - gh some-extension --help
    - GH_HOST=example.com gh pr list
    - gh repo read-file .env
    - gh api repos/a/b/contents/.env
    - gh api -X GET search/issues -F q=@notes.txt
    - gh pr create --title --help
    - gh extension exec --help
    - gh api repos/o/r/hooks/1 --template '{{.config.secret}}'
    - gh gist view 5b0e0062 -f .env
    - gh api 'repos/o/r/contents/.env?ref=main'
    - gh auth git-credential get
