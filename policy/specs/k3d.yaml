name: k3d
summary: Runs k3s clusters in containers
source: k3d 5, docs/usage/commands and cmd/cluster in k3d-io/k3d; not compared with --help
syntax: pflag
needs: network
keys: ~/.docker $DOCKER_CONFIG $DOCKER_CERT_PATH
secrets: [cluster create --token=]
env:
  safe: DOCKER_CONTEXT
  uses: DOCKER_SOCK DOCKER_HOST DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS DOCKER_TLS_VERIFY XDG_RUNTIME_DIR
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
global: {use: kubectl/help, flags: {text: --timestamps, reveals: --verbose --trace}}
groups:
  # JSON and YAML hold each node's environment and labels, with the cluster's token.
  list: {flags: {text: --no-headers, reveals: -o|--output= --token}}
commands:
  cluster:
    commands:
      list|ls|get: {effect: read, use: list, operands: item*}
      create delete edit start stop: {effect: write}
  node:
    commands:
      list|ls: {effect: read, use: list, operands: item*}
      create delete edit start stop: {effect: write}
  registry:
    commands:
      list|ls: {effect: read, use: list, operands: item*}
      create delete: {effect: write}
  image:
    commands:
      import: {effect: write}
  config:
    commands:
      init migrate: {effect: write}
  kubeconfig:
    commands:
      get: {effect: credentials}
      merge: {effect: write}
  version: {effect: read}
examples:
  allow:
    - k3d cluster list
    - k3d node list --no-headers
    - k3d registry list
    - k3d version
  refuse:
    - k3d cluster list --token
    - k3d node list -o json
    - k3d kubeconfig get dev
    - k3d cluster delete dev
    - k3d some-plugin
