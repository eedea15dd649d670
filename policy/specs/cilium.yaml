name: cilium
summary: Installs and inspects Cilium in a Kubernetes cluster
source: cilium/cilium, parts of cilium-cli/cli and of Documentation/cmdref; not compared with --help
syntax: pflag
needs: network
keys: >-
  ~/.kube $KUBECONFIG $KUBERC ~/.minikube /etc/rancher/k3s/k3s.yaml /run/secrets /var/run/secrets ~/.aws
  $AWS_CONFIG_FILE $AWS_SHARED_CREDENTIALS_FILE $AWS_WEB_IDENTITY_TOKEN_FILE $AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE
  ~/.config/gcloud $CLOUDSDK_CONFIG $GOOGLE_APPLICATION_CREDENTIALS ~/.azure $AZURE_CONFIG_DIR
  $AZURE_FEDERATED_TOKEN_FILE /etc/rancher/rke2/rke2.yaml /var/lib/kubelet/pki ~/.aliyun ~/.config/doctl ~/.config/scw
  ~/.oci ~/.rancher/cli2.json ~/.tsh
caches: >-
  ~/.cache/cilium-cli ~/.kube/cache $KUBECACHEDIR ~/.aws/cli/cache ~/.aws/sso/cache ~/.config/gcloud $CLOUDSDK_CONFIG
  ~/.azure $AZURE_CONFIG_DIR
env:
  safe: CILIUM_NAMESPACE AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig]}
groups:
  agents: {flags: {text: --agent-pod-selector= --node= --wait-duration= -o|--output=}}
global:
  use: kubectl/help
  flags: {text: -n|--namespace= --context= --helm-release-name=, runs: --kubeconfig=, opaque: --as= --as-group=}
commands:
  status:
    effect: read
    use: cilium-dbg/status
    flags: {text: --wait --wait-duration= --ignore-warnings --worker-count= --interactive}
  version: {effect: read, flags: {text: --client}}
  context: {effect: read}
  help: {effect: read, operands: text*}
  completion:
    commands:
      bash fish powershell zsh: {effect: read}
  config:
    commands:
      view: {effect: read}
      set delete: {effect: write, flags: {text: -r|--restart}}
  bgp:
    commands:
      peers|neighbors:
        effect: read
        use: agents
        flags: {text: -c|--capabilities -f|--format=}
        when:
          - {flag: --format, not_value: table detailed, adds: opaque, why: is passed to a command in the agent}
      routes:
        effect: read
        use: agents
        operands: text*
        flags: {text: -a|--with-attrs}
        when:
          - {operand: '-* *[!a-zA-Z0-9.:]*', adds: opaque, why: is passed to a command in the agent}
  clustermesh:
    commands:
      status: {effect: read, flags: {text: -o|--output= --wait --wait-duration=}}
      connect disconnect enable disable: {effect: write}
  encryption|encrypt:
    commands:
      status: {effect: read, use: agents, flags: {text: --per-node-details}}
      create-key rotate-key: {effect: write}
  features|fs:
    commands:
      status:
        effect: read
        use: agents
        flags:
          text: --operator-pod-selector= --operator-node=
          writes: --output-file=
          runs: --operator-container-command=
      summary: {effect: write}
  hubble:
    commands:
      enable disable: {effect: write}
      port-forward: {effect: network}
      ui: {effect: run}
  connectivity install uninstall upgrade sysdump multicast: {effect: write}
  # In the agent's image this name is cilium-dbg.
  endpoint: {like: cilium-dbg endpoint, also: cilium-dbg endpoint}
  identity: {like: cilium-dbg identity, also: cilium-dbg identity}
  service: {like: cilium-dbg service, also: cilium-dbg service}
  policy: {like: cilium-dbg policy, also: cilium-dbg policy}
  node: {like: cilium-dbg node, also: cilium-dbg node}
  metrics: {like: cilium-dbg metrics, also: cilium-dbg metrics}
  fqdn: {like: cilium-dbg fqdn, also: cilium-dbg fqdn}
  bpf: {like: cilium-dbg bpf, also: cilium-dbg bpf}
  monitor: {like: cilium-dbg monitor, also: cilium-dbg monitor}
examples:
  allow:
    - cilium status --wait
    - cilium -n cilium status -o json
    - cilium version
    - cilium config view
    - cilium clustermesh status
    - cilium bgp peers
    - cilium bgp routes advertised ipv4 unicast peer 10.0.0.1
    - cilium encryption status
    - cilium endpoint list
  refuse:
    - cilium connectivity test
    - cilium config set debug true
    - cilium config Debug=true
    - cilium sysdump
    - cilium hubble enable
    - cilium features status --operator-container-command reboot
    - cilium features status --output-file out.txt
    - cilium bgp routes -- --out=/etc/x
    - cilium status --kubeconfig other.yaml
