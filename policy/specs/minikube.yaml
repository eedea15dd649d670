name: minikube
summary: Runs a Kubernetes cluster on this machine
source: minikube 1.38.1 --help
syntax: pflag
needs: network local signals scratch
keys: ~/.minikube $MINIKUBE_HOME ~/.kube $KUBECONFIG ~/.docker $DOCKER_CONFIG $DOCKER_CERT_PATH
# Every command adds to its audit log there.
caches: ~/.minikube $MINIKUBE_HOME
env:
  safe: MINIKUBE_PROFILE MINIKUBE_IN_STYLE DOCKER_CONTEXT
  uses: MINIKUBE_HOME KUBECONFIG DOCKER_HOST DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS DOCKER_TLS_VERIFY XDG_RUNTIME_DIR
global: {use: kubectl/help}
groups:
  profile: {flags: {text: -p|--profile=}}
use: profile
commands:
  start stop delete pause unpause docker-env podman-env update-context cp ssh-host license:
    effect: write
    use: profile
  status:
    effect: read
    use: profile
    flags: {text: '-l|--layout= -n|--node= -o|--output= -w|--watch=?', selector: -f|--format=}
  dashboard tunnel mount ssh: {effect: run, use: profile}
  cache:
    commands:
      add delete reload: {effect: write, use: profile}
      list: {effect: read, use: profile}
  image:
    commands:
      build: {effect: run, use: profile}
      load pull push rm save tag: {effect: write, use: profile}
      ls|list: {effect: read, use: profile, flags: {text: --format=}}
  addons:
    commands:
      configure disable enable: {effect: write, use: profile}
      images: {effect: read, use: profile, operands: text, flags: {text: -o|--output=}}
      list: {effect: read, use: profile, flags: {text: -d|--docs -o|--output=}}
      open: {effect: run, use: profile}
  config:
    commands:
      defaults: {effect: read, use: profile, operands: text, flags: {text: -o|--output=}}
      get: {effect: read, use: profile, operands: text}
      set unset: {effect: write, use: profile}
      view: {effect: read, use: profile}
  profile:
    effect: write
    use: profile
    operands: text*
    commands:
      list:
        effect: read
        use: profile
        flags: {text: -d|--detailed -l|--light -o|--output=}
        when:
          - {flag: --output, not_value: table, adds: reveals, why: prints the variables given to each cluster's Docker}
  service:
    effect: run
    use: profile
    operands: text*
    commands:
      list: {effect: read, use: profile, flags: {text: -n|--namespace= -o|--output=}}
  # It downloads kubectl if need be.
  kubectl: {effect: run, use: profile}
  node:
    commands:
      add delete start stop: {effect: write, use: profile}
      list: {effect: read, use: profile}
  ssh-key ip: {effect: read, use: profile, flags: {text: -n|--node=}}
  logs:
    effect: read
    use: profile
    flags: {text: --audit -f|--follow --last-start-only -n|--length= --node= --problems, writes: --file=}
  update-check options: {effect: read, use: profile}
  version: {effect: read, use: profile, flags: {text: --components -o|--output= --short}}
  completion:
    commands:
      bash fish powershell zsh: {effect: read}
  help: {effect: read, operands: text*}
examples:
  allow:
    - minikube status
    - minikube -p dev status -o json
    - minikube ip
    - minikube profile list
    - minikube addons list
    - minikube service list -n shop
    - minikube image ls
    - minikube logs -n 50
    - minikube version --short
  refuse:
    - minikube start
    - minikube delete --all
    - minikube profile dev
    - minikube service web
    - minikube ssh id
    - minikube kubectl -- get pods
    - minikube logs --file out.txt
    - minikube addons enable ingress
