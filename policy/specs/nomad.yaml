name: nomad
summary: Schedules workloads on a cluster
source: Nomad 1.11.3 -help, and its parser for which flags take a value
syntax: go ordered
needs: network
keys: $NOMAD_CLIENT_KEY
secrets: [-token=, -secret=, -login-token=]
env:
  safe: NOMAD_NAMESPACE NOMAD_REGION NOMAD_CLI_NO_COLOR
  uses: >-
    NOMAD_ADDR NOMAD_TOKEN NOMAD_HTTP_AUTH NOMAD_CACERT NOMAD_CAPATH NOMAD_CLIENT_CERT NOMAD_CLIENT_KEY
    NOMAD_TLS_SERVER_NAME NOMAD_SKIP_VERIFY
groups:
  client:
    # A template has Sprig's functions, which read the environment.
    flags:
      text: -region= -namespace= -no-color -force-color
      connects: -address=
      opaque: -t= -template= -ca-cert= -ca-path= -client-cert= -client-key= -tls-server-name= -tls-skip-verify -token=
      runs: -ui
  # The JSON holds the whole job, with its environment variables and templates.
  job:
    when:
      - {flag: -json, adds: reveals, why: prints environment variables}
flags: {text: -version|-v}
when:
  - {flag: -version, no_operand: '*', effect: read}
global:
  flags: {text: -help|-h}
  when:
    - {flag: -help, no_operand: '*', effect: read}
commands:
  run: {same_as: job run}
  stop: {same_as: job stop}
  status: {effect: read, use: client, operands: item, flags: {text: -verbose}}
  alloc:
    commands:
      checks: {effect: read, use: client, operands: item, flags: {text: -verbose -json}}
      exec: {effect: run, use: client}
      fs: {effect: credentials, use: client}
      logs:
        effect: read
        use: client
        operands: item text
        flags: {text: -stdout -stderr -verbose -task= -group= -job -f -tail -n= -c=}
      pause restart signal stop: {effect: write, use: client}
      status: {effect: read, use: client job, operands: item, flags: {text: -short -stats -verbose -json}}
  job:
    commands:
      action: {effect: run, use: client}
      allocs: {effect: read, use: client job, operands: item, flags: {text: -all -json -verbose}}
      deployments: {effect: read, use: client, operands: item, flags: {text: -json -latest -verbose -all}}
      dispatch eval promote restart revert run scale start stop: {effect: write, use: client}
      history:
        effect: read
        use: client job
        operands: item
        flags: {text: -p -diff-version= -diff-tag= -full -version= -json}
        when:
          - {flag: -p|-full|-diff-version|-diff-tag, adds: reveals, why: prints environment variables}
      init: {effect: write}
      inspect: {effect: credentials, use: client}
      periodic:
        commands:
          force: {effect: write, use: client}
      plan validate: {}
      scaling-events: {effect: read, use: client, operands: item, flags: {text: -verbose}}
      status: {effect: read, use: client job, operands: item, flags: {text: -all-allocs -evals -json -short -verbose}}
      tag:
        commands:
          apply unset: {effect: write, use: client}
  node:
    commands:
      config drain eligibility: {effect: write, use: client}
      identity:
        commands:
          get: {effect: credentials, use: client}
          renew: {effect: write, use: client}
      intro:
        commands:
          create: {effect: credentials, use: client}
      meta:
        commands:
          apply: {effect: write, use: client}
          read: {effect: read, use: client, flags: {text: -node-id= -json}}
      pool:
        commands:
          apply delete: {effect: write, use: client}
          info: {effect: read, use: client, operands: item, flags: {text: -json}}
          init: {effect: write}
          jobs: {effect: read, use: client job, operands: item, flags: {text: -filter= -json -page-token= -per-page=}}
          list: {effect: read, use: client, flags: {text: -filter= -json -page-token= -per-page=}}
          nodes:
            effect: read
            use: client
            operands: item
            flags: {text: -filter= -json -page-token= -per-page= -verbose}
      status:
        effect: read
        use: client
        operands: item
        flags: {text: -self -stats -allocs -short -verbose -per-page= -page-token= -filter= -os -quiet -json}
  agent action ui: {effect: run, use: client}
  acl:
    commands:
      auth-method:
        commands:
          create delete update: {effect: write, use: client}
          info: {effect: credentials, use: client}
          list: {effect: read, use: client, flags: {text: -json}}
      binding-rule:
        commands:
          create delete update: {effect: write, use: client}
          info: {effect: read, use: client, operands: item, flags: {text: -json}}
          list: {effect: read, use: client, flags: {text: -json}}
      bootstrap: {effect: credentials, use: client}
      policy:
        commands:
          apply delete: {effect: write, use: client}
          info: {effect: read, use: client, operands: item}
          list self: {effect: read, use: client, flags: {text: -json}}
      role:
        commands:
          create delete update: {effect: write, use: client}
          info: {effect: read, use: client, operands: item, flags: {text: -by-name -json}}
          list: {effect: read, use: client, flags: {text: -json}}
      token:
        commands:
          create info self update: {effect: credentials, use: client}
          delete: {effect: write, use: client}
          list: {}
  agent-info: {effect: read, use: client, flags: {text: -json}}
  config:
    commands:
      validate: {}
  deployment:
    commands:
      fail pause promote resume unblock: {effect: write, use: client}
      list: {effect: read, use: client, flags: {text: -json -filter= -verbose}}
      status: {effect: read, use: client, operands: item, flags: {text: -verbose -json -monitor -wait=}}
  eval:
    commands:
      delete: {effect: write, use: client}
      list: {effect: read, use: client, flags: {text: -verbose -per-page= -page-token= -filter= -job= -status= -json}}
      status: {effect: read, use: client, operands: item, flags: {text: -monitor -verbose -json}}
  exec: {same_as: alloc exec}
  fmt: {effect: write}
  license:
    commands:
      get: {effect: read, use: client}
  login: {effect: credentials, use: client}
  monitor:
    effect: read
    use: client
    flags: {text: -log-level= -log-include-location -node-id= -server-id= -json}
    commands:
      export: {}
  namespace:
    commands:
      apply delete: {effect: write, use: client}
      inspect: {effect: read, use: client, operands: item}
      list: {effect: read, use: client, flags: {text: -json}}
      status: {effect: read, use: client, operands: item, flags: {text: -json}}
  operator:
    commands:
      api: {effect: network, use: client}
      autopilot:
        commands:
          get-config health: {effect: read, use: client}
          set-config: {effect: write, use: client}
      client-state: {effect: credentials}
      debug utilization: {effect: write, use: client}
      gossip:
        commands:
          keyring:
            commands:
              generate: {effect: credentials}
              install remove use: {effect: write, use: client}
              list: {effect: credentials, use: client}
      metrics: {effect: read, use: client, flags: {text: -pretty -format= -json}}
      raft:
        commands:
          info: {}
          list-peers: {effect: read, use: client, flags: {text: -stale}}
          logs state: {effect: credentials}
          remove-peer transfer-leadership: {effect: write, use: client}
      root:
        commands:
          keyring:
            commands:
              list: {}
              remove rotate: {effect: write, use: client}
      scheduler:
        commands:
          get-config: {effect: read, use: client, flags: {text: -json}}
          set-config: {effect: write, use: client}
      snapshot:
        commands:
          inspect: {}
          redact restore save: {effect: write, use: client}
          state: {effect: credentials}
  plugin:
    commands:
      status: {effect: read, use: client job, operands: item, flags: {text: -type= -short -verbose -json}}
  quota:
    commands:
      apply delete: {effect: write, use: client}
      init: {effect: write}
      inspect status: {effect: read, use: client, operands: item, flags: {text: -json}}
      list: {effect: read, use: client, flags: {text: -json}}
  recommendation:
    commands:
      apply dismiss: {effect: write, use: client}
      info: {effect: read, use: client, operands: item, flags: {text: -json}}
      list: {effect: read, use: client, flags: {text: -job= -group= -task= -json}}
  scaling:
    commands:
      policy:
        commands:
          info: {effect: read, use: client, operands: item, flags: {text: -verbose -json}}
          list: {effect: read, use: client, flags: {text: -job= -type= -verbose -json}}
  sentinel:
    commands:
      apply delete: {effect: write, use: client}
      list: {effect: read, use: client}
      read: {effect: read, use: client, operands: item, flags: {text: -raw}}
  server:
    commands:
      force-leave join: {effect: write, use: client}
      members: {effect: read, use: client, flags: {text: -verbose -json}}
  service:
    commands:
      delete: {effect: write, use: client}
      info: {effect: read, use: client, operands: item, flags: {text: -verbose -per-page= -page-token= -filter= -json}}
      list: {effect: read, use: client, flags: {text: -json}}
  setup:
    commands:
      consul: {effect: write}
      vault: {effect: write, use: client}
  start: {effect: write, use: client}
  system:
    commands:
      gc: {effect: write, use: client}
      reconcile:
        commands:
          summaries: {effect: write, use: client}
  tls:
    commands:
      ca cert:
        commands:
          create: {effect: write}
          info: {}
  var:
    commands:
      get: {effect: credentials, use: client}
      init: {effect: write}
      list: {effect: read, use: client, operands: item, flags: {text: -per-page= -page-token= -filter= -out=}}
      lock: {effect: run, use: client}
      purge put: {effect: write, use: client}
  version: {effect: read}
  volume:
    commands:
      claim:
        commands:
          delete: {effect: write, use: client}
          list: {effect: read, use: client, operands: item, flags: {text: -job= -group= -volume-name= -verbose -json}}
      create delete deregister detach register: {effect: write, use: client}
      init: {effect: write}
      snapshot:
        commands:
          create delete: {effect: write, use: client}
          list: {}
      status:
        effect: read
        use: client job
        operands: item
        flags: {text: -type= -short -verbose -json -node-pool= -node=}
examples:
  allow:
    - nomad status
    - nomad job status -verbose web
    - nomad node status -self
    - nomad server members
    - nomad alloc status 8a3f
    - nomad alloc logs -stderr -tail -n 50 8a3f web
    - nomad deployment list -json
    - nomad var list
    - nomad job run -help
  refuse:
    - nomad job run web.nomad
    - nomad stop web
    - nomad job inspect web
    - nomad alloc status -json 8a3f
    - nomad job history -p web
    - nomad alloc fs 8a3f secrets/token
    - nomad var get app
    - nomad acl token self
    - nomad alloc exec 8a3f id
    - nomad job status -ui web
    - nomad node status -t '{{env "NOMAD_TOKEN"}}'
    - nomad status -address=http://example.com
