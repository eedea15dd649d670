name: kind
summary: Runs Kubernetes clusters in containers
source: kind 0.31.0 --help
syntax: pflag
needs: network signals
keys: ~/.docker $DOCKER_CONFIG $DOCKER_CERT_PATH
env:
  safe: DOCKER_CONTEXT KIND_CLUSTER_NAME
  uses: >-
    DOCKER_HOST DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS DOCKER_TLS_VERIFY XDG_RUNTIME_DIR KIND_EXPERIMENTAL_PROVIDER
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
global: {use: kubectl/help, flags: {text: -q|--quiet -v|--verbosity=}}
commands:
  build:
    commands:
      node-image: {effect: run, flags: {text: --arch= --base-image= --image= --type=}}
  create:
    commands:
      cluster:
        effect: write
        flags: {file: --config=, text: --image= -n|--name= --retain --wait=, writes: --kubeconfig=}
  delete:
    commands:
      cluster: {effect: write, flags: {writes: --kubeconfig=, text: -n|--name=}}
      clusters: {effect: write, flags: {text: -A|--all, writes: --kubeconfig=}}
  export:
    commands:
      kubeconfig: {effect: write, flags: {text: --internal -n|--name=, writes: --kubeconfig=}}
      logs: {effect: write, flags: {text: -n|--name=}}
  get:
    commands:
      clusters: {effect: read}
      kubeconfig: {effect: credentials, flags: {text: --internal -n|--name=}}
      nodes: {effect: read, flags: {text: -A|--all-clusters -n|--name=}}
  load:
    commands:
      docker-image: {effect: write, flags: {text: -n|--name= --nodes=}}
      image-archive: {effect: write}
  version: {effect: read}
  completion:
    commands:
      bash fish powershell zsh: {effect: read}
  help: {effect: read, operands: text*}
examples:
  allow:
    - kind get clusters
    - kind get nodes --name dev
    - kind version
    - kind create cluster --help
  refuse:
    - kind get kubeconfig
    - kind create cluster
    - kind delete cluster
    - kind export logs
    - kind build node-image
