name: consul
summary: Finds services and keeps their settings
source: Consul 1.7.3 -help
syntax: go ordered
needs: network
keys: ~/.consul-token $CONSUL_HTTP_TOKEN_FILE $CONSUL_CLIENT_KEY
secrets: [-token=, -encrypt=, -secret=]
env:
  safe: CONSUL_NAMESPACE
  uses: >-
    CONSUL_HTTP_* CONSUL_CACERT CONSUL_CAPATH CONSUL_CLIENT_CERT CONSUL_CLIENT_KEY CONSUL_TLS_SERVER_NAME
    CONSUL_PARTITION
groups:
  client:
    flags:
      text: -datacenter= -namespace= -stale
      connects: -http-addr=
      opaque: -ca-file= -ca-path= -client-cert= -client-key= -tls-server-name= -token= -token-file=
flags: {text: -version|-v}
when:
  - {flag: -version, no_operand: '*', effect: read}
global:
  flags: {text: -help|-h}
  when:
    - {flag: -help, no_operand: '*', effect: read}
commands:
  acl:
    commands:
      auth-method:
        commands:
          create delete update: {effect: write, use: client}
          list: {effect: read, use: client, flags: {text: -format= -meta}}
          read: {effect: credentials, use: client}
      binding-rule:
        commands:
          create delete update: {effect: write, use: client}
          list: {effect: read, use: client, flags: {text: -format= -meta -method=}}
          read: {effect: read, use: client, flags: {text: -format= -id= -meta}}
      bootstrap: {effect: credentials, use: client}
      policy role:
        commands:
          create delete update: {effect: write, use: client}
          list: {effect: read, use: client, flags: {text: -format= -meta}}
          read: {effect: read, use: client, flags: {text: -format= -id= -meta -name=}}
      set-agent-token: {effect: write, use: client}
      token:
        commands:
          clone create list read update: {effect: credentials, use: client}
          delete: {effect: write, use: client}
      translate-rules: {}
  agent: {effect: run}
  catalog:
    commands:
      datacenters: {effect: read, use: client}
      nodes: {effect: read, use: client, flags: {text: -detailed -filter= -near= -node-meta= -service=}}
      services: {effect: read, use: client, flags: {text: -node= -node-meta= -tags}}
  config:
    commands:
      delete: {effect: write}
      list: {effect: read, use: client, flags: {text: -kind=}}
      read: {effect: read, use: client, flags: {text: -kind= -name=}}
      write: {effect: write, use: client}
  connect:
    commands:
      ca:
        commands:
          get-config: {effect: credentials, use: client}
          set-config: {effect: write, use: client}
      envoy:
        effect: run
        use: client
        commands:
          pipe-bootstrap: {effect: write}
      proxy: {effect: run, use: client}
  debug event force-leave join leave login logout maint reload: {effect: write, use: client}
  exec lock watch: {effect: run, use: client}
  info: {effect: read, use: client}
  intention:
    commands:
      check get: {effect: read, use: client, operands: text text}
      create delete: {effect: write, use: client}
      match: {effect: read, use: client, operands: text text, flags: {text: -destination -source}}
  keygen: {effect: credentials}
  keyring: {effect: credentials, use: client}
  kv:
    commands:
      delete import put: {effect: write, use: client}
      export: {effect: credentials, use: client}
      # Values are often passwords.
      get:
        effect: credentials
        use: client
        operands: item
        flags: {text: -base64 -detailed -keys -recurse -separator=}
        when:
          - {flag: -keys, effect: read}
  members: {effect: read, use: client, flags: {text: -detailed -segment= -status= -wan}}
  monitor: {effect: read, use: client, flags: {text: -log-json -log-level=}}
  operator:
    commands:
      autopilot:
        commands:
          get-config: {effect: read, use: client}
          set-config: {effect: write, use: client}
      raft:
        commands:
          list-peers: {effect: read, use: client}
          remove-peer: {effect: write, use: client}
  rtt: {effect: read, use: client, operands: text text, flags: {text: -wan}}
  services:
    commands:
      deregister register: {effect: write, use: client}
  snapshot:
    commands:
      inspect: {effect: read, operands: file}
      restore save: {effect: write, use: client}
  tls:
    commands:
      ca cert:
        commands:
          create: {effect: write}
  validate: {}
  version: {effect: read}
examples:
  allow:
    - consul members -detailed
    - consul info
    - consul version
    - consul catalog services -tags
    - consul catalog nodes -service=web
    - consul operator raft list-peers
    - consul kv get -keys app/
    - consul intention check web db
    - consul config read -kind service-defaults -name web
    - consul kv put -help
  refuse:
    - consul kv get app/password
    - consul kv get -keys=false app/password
    - consul kv get app/password -keys
    - consul kv put a b
    - consul acl token list
    - consul keyring -list
    - consul exec id
    - consul watch -type=nodes id
    - consul leave
    - consul members -http-addr=example.com:8500
