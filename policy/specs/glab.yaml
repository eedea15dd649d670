name: glab
summary: Works with GitLab
source: glab 1.91.0 --help, and its parser for which flags take a value
syntax: pflag
needs: network repository scratch
keys: ~/.config/glab-cli $GLAB_CONFIG_DIR
# It saves a renewed OAuth login, and the time at which it last looked for an update.
caches: ~/.config/glab-cli $GLAB_CONFIG_DIR
secrets: [auth login -t|--token=, auth login -j|--job-token=, variable set -v|--value=, variable update -v|--value=]
env:
  safe: NO_PROMPT GLAB_CHECK_UPDATE
  uses: >-
    GITLAB_TOKEN GITLAB_ACCESS_TOKEN OAUTH_TOKEN GITLAB_HOST GITLAB_URI GL_HOST GITLAB_API_HOST GITLAB_REPO GITLAB_GROUP
    GLAB_CONFIG_DIR GLAB_SEND_TELEMETRY REMOTE_ALIAS GIT_REMOTE_URL_VAR XDG_CONFIG_HOME
  unsafe: GLAB_DEBUG_HTTP GLAB_PAGER BROWSER VISUAL EDITOR
flags: {text: -v|--version}
when:
  - {flag: --version, no_operand: '*', effect: read}
global: {use: kubectl/help}
groups:
  # A first part with a dot is a host, unless only one part follows it.
  repo:
    flags: {text: -R|--repo=}
    when:
      - flag: --repo
        value: '*.*/*/* *:* *@*'
        not_value: gitlab.com/* https://gitlab.com/*
        adds: connects
        why: names a host
  url:
    when:
      - {operand: '*://*', not_operand: https://gitlab.com/*, adds: connects, why: names a host}
  project:
    when:
      - {flag: --output, not_value: text, adds: reveals, why: prints the project's runner token}
commands:
  alias:
    commands:
      delete set: {effect: write, use: ''}
      list: {effect: read, use: ''}
  api:
    effect: read
    use: ''
    flags:
      text: -F|--field= -H|--header= -i|--include -X|--method= --output= --paginate -f|--raw-field= --silent
      opaque: --form=
      connects: --hostname=
      writes: --input=
    operands: ref
    when:
      - {flag: --method, not_value: GET get HEAD, adds: writes, why: is not a GET}
      - {flag: -f|-F, no_flag: --method, adds: writes, why: makes the request a POST}
      - {flag: -F, value: '*=@*', adds: opaque, why: sends a file}
      - {flag: --header, adds: opaque, why: may change the method or the login}
      - {operand: '*://* //*', adds: connects, why: names a host}
      - not_operand: >-
          user version projects/*/merge_requests* projects/*/issues* projects/*/pipelines* projects/*/jobs*
          projects/*/releases* projects/*/labels* projects/*/milestones* projects/*/repository/commits*
          projects/*/repository/branches* projects/*/repository/tags* projects/*/repository/tree* merge_requests
          merge_requests\?* issues issues\?*
        adds: reveals
        why: may print variables or tokens
      - operand: >-
          */variables* */artifacts* */terraform/* */files/* */packages/* */hooks/* *..* *#* *\?*/* *%[!2]* *%2[!fF]*
        adds: reveals
        why: may print variables or tokens
  attestation:
    commands:
      verify: {}
  auth:
    commands:
      configure-docker login logout: {effect: write, use: ''}
      docker-helper dpop-gen: {effect: credentials, use: ''}
      status: {effect: read, use: '', flags: {text: -a|--all, connects: --hostname=, reveals: -t|--show-token}}
  changelog:
    commands:
      generate: {effect: read, use: '', flags: {text: --config-file= --date= --from= --to= --trailer= -v|--version=}}
  check-update: {}
  ci|pipe|pipeline:
    commands:
      artifact delete retry run run-trig trigger: {effect: write, use: repo}
      cancel:
        commands:
          job pipeline: {effect: write, use: repo}
      config:
        commands:
          compile:
            effect: network
            use: ''
            operands: file
            when:
              - {operand: '*://*', adds: connects, why: fetches a URL}
              - {no_operand: '*', effect: read}
              - {operand: .gitlab-ci.yml, effect: read}
      get:
        effect: read
        use: repo
        flags: {text: -b|--branch= -F|--output= -p|--pipeline-id= -d|--with-job-details, reveals: --with-variables}
      # It uploads the file.
      lint:
        effect: network
        use: repo
        operands: file
        flags: {text: --dry-run --include-jobs --ref=}
        when:
          - {operand: '*://*', adds: connects, why: fetches a URL}
          - {no_operand: '*', effect: read}
          - {operand: .gitlab-ci.yml, effect: read}
      list:
        effect: read
        use: repo
        flags:
          text: >-
            -n|--name= -o|--order= -F|--output= -p|--page= -P|--per-page= -r|--ref= --scope= --sha= --sort= --source=
            -s|--status= -a|--updated-after= -b|--updated-before= -u|--username= -y|--yaml-errors
      status|stats: {effect: read, use: repo, flags: {text: -b|--branch= -c|--compact -l|--live -F|--output=}}
      trace: {effect: read, use: repo, operands: text, flags: {text: -b|--branch= -p|--pipeline-id=}}
      view: {effect: run, use: repo, flags: {text: -b|--branch= -p|--pipelineid= -w|--web}}
  cluster:
    commands:
      agent:
        commands:
          bootstrap: {effect: run, use: repo}
          check_manifest_usage: {}
          get-token: {effect: credentials, use: repo}
          list|ls: {effect: read, use: repo, flags: {text: -F|--output= -p|--page= -P|--per-page=}}
          token:
            commands:
              list: {effect: read, use: repo, operands: text, flags: {text: -F|--output=}}
              revoke: {effect: write, use: repo}
          token-cache:
            commands:
              clear: {effect: write, use: repo}
              list: {}
          update-kubeconfig: {effect: write, use: repo}
      graph: {effect: run, use: ''}
  completion: {effect: read, use: '', flags: {text: --no-desc -s|--shell=}}
  config|conf:
    commands:
      edit: {effect: run, use: ''}
      get:
        effect: credentials
        operands: text
        flags: {text: -g|--global --host=}
        when:
          - operand: editor browser host git_protocol api_protocol api_host check_update glamour_style user
            effect: read
      set: {effect: write, use: ''}
  deploy-key:
    commands:
      add delete: {effect: write, use: repo}
      get: {effect: read, use: repo, operands: text, flags: {text: -F|--output=}}
      list: {effect: read, use: repo, flags: {text: -F|--output= -p|--page= -P|--per-page= --show-id}}
  duo:
    commands:
      ask cli: {effect: run, use: ''}
  gpg-key:
    commands:
      add delete: {effect: write, use: repo}
      get: {effect: read, use: repo, operands: text, flags: {text: -F|--output=}}
      list: {effect: read, use: repo, flags: {text: -F|--output= --show-id}}
  incident:
    commands:
      close note|comment reopen|open subscribe unsubscribe: {effect: write, use: repo}
      list|ls:
        effect: read
        use: repo
        flags:
          text: >-
            -A|--all -a|--assignee= --author= -c|--closed -C|--confidential -e|--epic= -g|--group= --in= -l|--label=
            -m|--milestone= --not-assignee= --not-author= --not-label= --order= -O|--output= -F|--output-format=
            -p|--page= -P|--per-page= --search= -s|--sort=
      view|show:
        effect: read
        use: repo url
        operands: text
        flags: {text: -c|--comments -F|--output= -p|--page= -P|--per-page= -s|--system-logs, runs: -w|--web}
  issue:
    commands:
      board:
        commands:
          create|new: {effect: write, use: repo, flags: {text: -n|--name=}}
          view: {effect: run, use: repo, flags: {text: -a|--assignee= -l|--labels= -m|--milestone=}}
      close delete|del reopen|open subscribe unsubscribe: {effect: write, use: repo}
      create|new:
        effect: write
        use: repo
        flags:
          text: >-
            -a|--assignee= -c|--confidential -d|--description= --due-date= --epic= -l|--label= --link-type=
            --linked-issues= --linked-mr= -m|--milestone= --no-editor --recover -e|--time-estimate= -s|--time-spent=
            -t|--title= --web -w|--weight= -y|--yes
      list|ls:
        effect: read
        use: repo
        flags:
          text: >-
            -A|--all -a|--assignee= --author= -c|--closed -C|--confidential -e|--epic= -g|--group= --in=
            -t|--issue-type= -i|--iteration= -l|--label= -m|--milestone= --not-assignee= --not-author= --not-label=
            --order= -O|--output= -F|--output-format= -p|--page= -P|--per-page= --search= -s|--sort=
      note|comment: {effect: write, use: repo, flags: {text: -m|--message=}}
      update:
        effect: write
        use: repo
        flags:
          text: >-
            -a|--assignee= -c|--confidential -d|--description= --due-date= -l|--label= --lock-discussion -m|--milestone=
            -p|--public -t|--title= --unassign -u|--unlabel= --unlock-discussion -w|--weight=
      view|show:
        effect: read
        use: repo url
        operands: text
        flags: {text: -c|--comments -F|--output= -p|--page= -P|--per-page= -s|--system-logs, runs: -w|--web}
  iteration:
    commands:
      list|ls: {effect: read, use: repo, flags: {text: -g|--group= -F|--output= -p|--page= -P|--per-page=}}
  job:
    commands:
      artifact: {effect: write, use: repo}
  label:
    commands:
      create|new delete edit: {effect: write, use: repo}
      get: {effect: read, use: repo, operands: text, flags: {text: -F|--output=}}
      list|ls: {effect: read, use: repo, flags: {text: -g|--group= -F|--output= -p|--page= -P|--per-page=}}
  mcp:
    commands:
      serve: {effect: run, use: ''}
  milestone:
    commands:
      create delete edit: {effect: write, use: repo}
      get: {effect: read, use: repo, operands: text, flags: {text: --group= -F|--output= --project=}}
      list:
        effect: read
        use: repo
        flags:
          text: >-
            --group= --include-ancestors -F|--output= -p|--page= -P|--per-page= --project= --search= --show-id --state=
            --title=
  mr:
    commands:
      approve: {effect: write, use: repo, flags: {text: -s|--sha=}}
      approvers: {effect: read, use: repo url, operands: text, flags: {text: -F|--output=}}
      checkout: {effect: write, use: repo, flags: {text: -b|--branch= -u|--set-upstream-to=}}
      close delete|del reopen|open revoke|unapprove subscribe todo unsubscribe: {effect: write, use: repo}
      create|new:
        effect: write
        use: repo
        flags:
          text: >-
            --allow-collaboration -a|--assignee= --auto-merge --copy-issue-labels --create-source-branch
            -d|--description= --draft -f|--fill --fill-commit-body -H|--head= -l|--label= -m|--milestone= --no-editor
            --push --recover -i|--related-issue= --remove-source-branch --reviewer= --signoff -s|--source-branch=
            --squash-before-merge -b|--target-branch= -t|--title= -w|--web --wip -y|--yes
      diff: {effect: read, use: repo url, operands: text, flags: {text: --color= --raw}}
      for:
        effect: write
        use: repo
        flags:
          text: >-
            --allow-collaboration -a|--assignee= --draft -l|--label= -m|--milestone= --remove-source-branch
            -b|--target-branch= --wip --with-labels
      issues|issue: {effect: read, use: repo url, operands: text}
      list|ls:
        effect: read
        use: repo
        flags:
          text: >-
            -A|--all -a|--assignee= --author= -c|--closed --created-after= --created-before= --deployed-after=
            --deployed-before= -d|--draft --environment= -g|--group= -l|--label= -M|--merged -m|--milestone= --not-draft
            --not-label= -o|--order= -F|--output= -p|--page= -P|--per-page= -r|--reviewer= --search= -S|--sort=
            -s|--source-branch= -t|--target-branch=
      merge|accept:
        effect: write
        use: repo
        flags:
          text: >-
            --auto-merge -m|--message= -r|--rebase -d|--remove-source-branch --sha= -s|--squash --squash-message=
            -y|--yes
      note|comment:
        effect: write
        use: repo
        flags: {text: -m|--message= --unique}
        operands: text*
        commands:
          list: {effect: read, use: repo url, operands: text, flags: {text: --file= -F|--output= --state= -t|--type=}}
          reopen resolve: {effect: write, use: repo}
      rebase: {effect: write, use: repo, flags: {text: --skip-ci}}
      update:
        effect: write
        use: repo
        flags:
          text: >-
            -a|--assignee= -d|--description= --draft -f|--fill --fill-commit-body -l|--label= --lock-discussion
            -m|--milestone= -r|--ready --remove-source-branch --reviewer= --squash-before-merge --target-branch=
            -t|--title= --unassign -u|--unlabel= --unlock-discussion --wip -y|--yes
      view|show:
        effect: read
        use: repo url
        operands: text
        flags:
          text: -c|--comments -F|--output= -p|--page= -P|--per-page= --resolved -s|--system-logs --unresolved
          runs: -w|--web
  opentofu:
    commands:
      init: {effect: run, use: repo}
      state:
        commands:
          delete lock unlock: {effect: write, use: repo}
          download: {effect: credentials, use: repo}
          list: {effect: read, use: repo, flags: {text: -F|--output=}}
  release:
    commands:
      create delete download upload: {effect: write, use: repo}
      list|ls: {effect: read, use: repo, flags: {text: -F|--output= -p|--page= -P|--per-page=}}
      view: {effect: read, use: repo, operands: text, flags: {text: -F|--output=, runs: -w|--web}}
  repo|project:
    commands:
      archive clone create delete fork mirror transfer update: {effect: write, use: ''}
      contributors|users:
        effect: read
        use: repo
        flags: {text: -o|--order= -F|--output= -p|--page= -P|--per-page= -s|--sort=}
      list|ls:
        effect: read
        use: project
        flags:
          text: >-
            -a|--all --archived -g|--group= -G|--include-subgroups --member -m|--mine -o|--order= -F|--output=
            -p|--page= -P|--per-page= -s|--sort= --starred -u|--user=
      members:
        commands:
          add remove: {effect: write, use: repo}
      publish:
        commands:
          catalog: {effect: write, use: ''}
      search|find|lookup:
        effect: read
        use: project
        flags: {text: -F|--output= -p|--page= -P|--per-page= -s|--search=}
      view:
        effect: read
        use: project
        operands: text
        flags: {text: -b|--branch= -F|--output=, runs: -w|--web}
        when:
          - operand: '*.*/*/* *:* *@*'
            not_operand: gitlab.com/* https://gitlab.com/*
            adds: connects
            why: names a host
  runner:
    commands:
      assign unassign: {effect: write, use: repo}
      delete update: {effect: write, use: ''}
      jobs:
        effect: read
        use: repo
        operands: text
        flags: {text: --order-by= -F|--output= -p|--page= -P|--per-page= --sort= --status=}
      list|ls:
        effect: read
        use: repo
        flags: {text: -g|--group= -i|--instance -F|--output= -p|--page= -P|--per-page=}
      managers: {effect: read, use: repo, operands: text, flags: {text: -F|--output=}}
  runner-controller:
    commands:
      create delete update: {effect: write, use: ''}
      get: {effect: read, use: '', operands: text, flags: {text: -F|--output=}}
      list: {effect: read, use: '', flags: {text: -F|--output= -p|--page= -P|--per-page=}}
      scope:
        commands:
          create delete: {effect: write, use: ''}
          list: {effect: read, use: '', operands: text, flags: {text: -F|--output=}}
      token:
        commands:
          create rotate: {effect: credentials, use: ''}
          list: {effect: read, use: '', operands: text, flags: {text: -F|--output= -p|--page= -P|--per-page=}}
          revoke: {effect: write, use: ''}
  schedule|sched|skd:
    commands:
      create delete run update: {effect: write, use: repo}
      list: {effect: read, use: repo, flags: {text: -F|--output= -p|--page= -P|--per-page=}}
  securefile:
    commands:
      create remove: {effect: write, use: repo}
      download: {effect: credentials, use: repo}
      get: {effect: read, use: repo, operands: text}
      list|ls: {effect: read, use: repo, flags: {text: -p|--page= -P|--per-page=}}
  snippet:
    commands:
      create|new: {effect: write, use: repo}
  ssh-key:
    commands:
      add delete: {effect: write, use: repo}
      get: {effect: read, use: repo, operands: text, flags: {text: -F|--output= -p|--page= -P|--per-page=}}
      list: {effect: read, use: repo, flags: {text: -F|--output= -p|--page= -P|--per-page= --show-id}}
  stack:
    commands:
      amend create|new first last move next prev reorder save switch sync: {effect: write, use: repo}
      list|ls: {effect: read, use: repo}
  token:
    commands:
      create|new rotate: {effect: credentials, use: repo}
      list|ls: {effect: read, use: repo, flags: {text: -a|--active -g|--group= -F|--output= -U|--user=}}
      revoke: {effect: write, use: repo}
  user:
    commands:
      events: {effect: read, use: '', flags: {text: -a|--all -F|--output= -p|--page= -P|--per-page=}}
  variable|var:
    commands:
      delete|remove set update: {effect: write, use: repo}
      export get list|ls: {effect: credentials, use: repo}
  version|v: {effect: read, use: ''}
  work-items:
    commands:
      list|ls:
        effect: read
        use: repo
        flags: {text: --after= -g|--group= -F|--output= -P|--per-page= --state= -t|--type=}
  help: {effect: read, operands: text*}
examples:
  allow:
    - glab --version
    - glab auth status
    - glab mr list --assignee=@me -P 10
    - glab mr view 12 --comments -R shop/backend/api
    - glab mr diff 12
    - glab mr note list 12
    - glab issue ls --label bug
    - glab ci status
    - glab ci list -s failed
    - glab ci trace 123
    - glab ci lint
    - glab release view v1.0
    - glab repo view
    - glab api projects/:id/merge_requests/12/notes --paginate
    - glab config get editor
    - glab mr create -h
  refuse:
    - glab mr merge 12
    - glab mr note -m list 12
    - glab mr view 12 --web
    - glab mr list -R example.com/a/b
    - glab mr view https://example.com/a/b/-/merge_requests/1
    - glab auth status -t
    - glab config get token
    - glab variable list
    - glab ci get --with-variables
    - glab ci lint notes.txt
    - glab ci view
    - glab repo view -F json
    - glab api projects/1/variables
    - glab api projects/1/pipelines/2/variables
    - glab api projects/1/issues -f title=x
    - glab api -X DELETE projects/1/issues/2
    - glab api user --hostname example.com
    - glab co 12
    - GITLAB_HOST=example.com glab mr list
