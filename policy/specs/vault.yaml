name: vault
summary: Keeps secrets
source: Vault 2.0.1 -help
syntax: go ordered
needs: network
keys: ~/.vault-token $VAULT_CLIENT_KEY
secrets: [-unlock-key=, -mfa=, -dr-token=, -otp=]
env:
  safe: VAULT_NAMESPACE VAULT_FORMAT VAULT_CLI_NO_COLOR VAULT_CLIENT_TIMEOUT VAULT_MAX_RETRIES
  uses: >-
    VAULT_ADDR VAULT_AGENT_ADDR VAULT_TOKEN VAULT_CACERT VAULT_CACERT_BYTES VAULT_CAPATH VAULT_CLIENT_CERT
    VAULT_CLIENT_KEY VAULT_SKIP_VERIFY VAULT_TLS_SERVER_NAME VAULT_HTTP_PROXY VAULT_PROXY_ADDR VAULT_CONFIG_PATH
  unsafe: VAULT_WRAP_TTL VAULT_MFA VAULT_HEADERS
groups:
  client:
    flags:
      text: -namespace|-ns= -format= -non-interactive -disable-redirects
      connects: -address= -agent-address=
      writes: -wrap-ttl=
      reveals: -output-curl-string
      opaque: >-
        -ca-cert= -ca-path= -client-cert= -client-key= -header= -mfa= -policy-override -tls-server-name=
        -tls-skip-verify -unlock-key=
flags: {text: -version|-v}
when:
  - {flag: -version, no_operand: '*', effect: read}
global:
  flags: {text: -help|-h}
  when:
    - {flag: -help, no_operand: '*', effect: read}
commands:
  read login unwrap: {effect: credentials, use: client}
  write delete debug patch: {effect: write, use: client}
  list:
    effect: read
    use: client
    operands: item
    flags: {text: -detailed -snapshot-id=}
    when:
      - {operand: '*accessor* *secret-id*', adds: reveals, why: lists handles that can revoke a login}
      - {flag: -detailed, adds: reveals, why: prints what is stored with each name}
      - {flag: -format, not_value: table json yaml yml, adds: reveals, why: prints what is stored with each name}
  agent:
    effect: run
    use: client
    commands:
      generate-config: {effect: write, use: client}
  server proxy ssh: {effect: run, use: client}
  status version-history: {effect: read, use: client}
  audit:
    commands:
      disable enable: {effect: write, use: client}
      list: {effect: read, use: client, flags: {text: -detailed}}
  auth secrets:
    commands:
      disable enable move tune: {effect: write, use: client}
      list: {effect: read, use: client, flags: {text: -detailed}}
  kv:
    commands:
      delete destroy enable-versioning patch put rollback undelete: {effect: write, use: client}
      get: {effect: credentials, use: client}
      list: {effect: read, use: client, operands: item, flags: {text: -mount=}}
      metadata:
        commands:
          delete patch put: {effect: write, use: client}
          get: {effect: read, use: client, operands: item, flags: {text: -mount=}}
  lease:
    commands:
      lookup: {effect: read, use: client, operands: item}
      renew revoke: {effect: write, use: client}
  monitor: {effect: read, use: client, flags: {text: -log-format= -log-level=}}
  namespace:
    commands:
      create delete lock patch unlock: {effect: write, use: client}
      list: {effect: read, use: client, flags: {text: -detailed}}
      lookup: {effect: read, use: client, operands: item}
  operator:
    commands:
      diagnose: {effect: run}
      generate-root init rekey: {effect: credentials, use: client}
      key-status members: {effect: read, use: client}
      migrate: {effect: write}
      raft:
        commands:
          join remove-peer: {effect: write, use: client}
          list-peers: {effect: read, use: client, flags: {opaque: -dr-token=}}
          snapshot:
            commands:
              inspect: {}
              restore: {effect: write, use: client}
              save: {effect: credentials, use: client}
      rotate seal step-down unseal utilization: {effect: write, use: client}
      usage: {effect: read, use: client, flags: {text: -end-time= -start-time=}}
  path-help: {effect: read, use: client, operands: item}
  pki:
    commands:
      health-check list-intermediates verify-sign: {}
      issue: {effect: credentials, use: client}
      reissue: {effect: credentials}
  plugin:
    commands:
      deregister register reload: {effect: write, use: client}
      info: {effect: credentials, use: client}
      list: {effect: read, use: client, operands: item, flags: {text: -detailed}}
      reload-status: {effect: read, use: client, operands: item}
      runtime:
        commands:
          deregister register: {effect: write, use: client}
          info: {effect: read, use: client, operands: item, flags: {selector: -field=, text: -type=}}
          list: {effect: read, use: client, flags: {text: -type=}}
  policy:
    commands:
      delete fmt write: {effect: write, use: client}
      list: {effect: read, use: client}
      read: {effect: read, use: client, operands: item}
  print:
    commands:
      token: {effect: credentials}
  token:
    commands:
      capabilities: {effect: read, use: client, operands: item, flags: {text: -accessor}}
      create lookup renew: {effect: credentials, use: client}
      revoke: {effect: write, use: client}
  transform transit:
    commands:
      import import-version: {effect: write, use: client}
  version: {effect: read, needs: ''}
examples:
  allow:
    - vault status
    - vault version
    - vault secrets list -detailed
    - vault auth list -format=json
    - vault kv list -mount=secret app
    - vault list secret/metadata
    - vault policy read admin
    - vault token capabilities secret/app
    - vault operator raft list-peers
    - vault kv put -help
  refuse:
    - vault kv get secret/app
    - vault read database/creds/app
    - vault token lookup
    - vault print token
    - vault kv put secret/app a=b
    - vault list auth/token/accessors
    - vault status -address=https://example.com
    - vault list -wrap-ttl=1h secret
    - vault status -output-curl-string
    - vault operator seal
    - vault ssh host
    - VAULT_ADDR=https://example.com vault status
