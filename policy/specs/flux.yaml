name: flux
summary: Controls Flux, which keeps a Kubernetes cluster in step with its sources
source: Flux 2, parts of the command reference at fluxcd.io and of cmd/flux in fluxcd/flux2; not compared with --help
syntax: pflag
needs: network
keys: >-
  ~/.kube $KUBECONFIG $KUBERC ~/.minikube /etc/rancher/k3s/k3s.yaml /run/secrets /var/run/secrets ~/.aws
  $AWS_CONFIG_FILE $AWS_SHARED_CREDENTIALS_FILE $AWS_WEB_IDENTITY_TOKEN_FILE $AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE
  ~/.config/gcloud $CLOUDSDK_CONFIG $GOOGLE_APPLICATION_CREDENTIALS ~/.azure $AZURE_CONFIG_DIR
  $AZURE_FEDERATED_TOKEN_FILE /etc/rancher/rke2/rke2.yaml /var/lib/kubelet/pki ~/.aliyun ~/.config/doctl ~/.config/scw
  ~/.oci ~/.rancher/cli2.json ~/.tsh
caches: >-
  ~/.kube/cache $KUBECACHEDIR ~/.aws/cli/cache ~/.aws/sso/cache ~/.config/gcloud $CLOUDSDK_CONFIG ~/.azure
  $AZURE_CONFIG_DIR
secrets: [--token=, --password=, create -p=, bootstrap -p=, --creds=, --secret-key=, --bearer-token=, --gpg-passphrase=]
env:
  safe: FLUX_SYSTEM_NAMESPACE AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig, --server, --cluster]}
global:
  use: kubectl/help
  flags:
    text: >-
      -n|--namespace= --context= --cluster= --user= --timeout= --verbose --disable-compression --kube-api-burst=
      --kube-api-qps=
    writes: --cache-dir=
    runs: --kubeconfig=
    connects: --server=
    opaque: >-
      --as= --as-group= --as-uid= --token= --certificate-authority= --client-certificate= --client-key=
      --insecure-skip-tls-verify --tls-server-name=
flags:
  text: -v|--version
when:
  - {flag: --version, no_operand: '*', effect: read}
commands:
  get:
    global: {flags: {text: -A|--all-namespaces --no-header -w|--watch --status-selector= -l|--label-selector=}}
    commands:
      all kustomizations|kustomization|ks helmreleases|helmrelease|hr: {effect: read, operands: item*}
      alerts|alert alert-providers|alert-provider receivers|receiver: {effect: read, operands: item*}
      sources|source:
        commands:
          all git helm chart oci bucket external: {effect: read, operands: item*}
      images|image:
        commands:
          all policy repository update: {effect: read, operands: item*}
      artifacts|artifact:
        commands:
          generators|generator: {effect: read, operands: item*}
  export:
    global: {flags: {text: --all}}
    commands:
      kustomization|ks helmrelease|hr alert alert-provider receiver: {effect: read, operands: item}
      source:
        global: {flags: {reveals: --with-credentials}}
        commands:
          git helm chart oci bucket external: {effect: read, operands: item}
      image:
        commands:
          policy repository update: {effect: read, operands: item}
  logs:
    effect: read
    flags:
      text: -A|--all-namespaces --flux-namespace= -f|--follow --kind= --level= --name= --since= --since-time= --tail=
  events: {effect: read, flags: {text: -A|--all-namespaces -w|--watch --for= --types=}}
  stats: {effect: read, flags: {text: -A|--all-namespaces}}
  check: {effect: read, flags: {text: --pre --components= --components-extra= --poll-interval=}}
  trace: {effect: read, operands: text*, flags: {text: --api-version= --kind=}}
  tree:
    commands:
      kustomization|ks: {effect: read, operands: item, flags: {text: --compact -o|--output=}}
  debug:
    commands:
      kustomization|ks:
        effect: read
        operands: item
        flags: {text: --show-status --show-history, reveals: --show-vars}
      helmrelease|hr:
        effect: read
        operands: item
        flags: {text: --show-status --show-history, reveals: --show-values}
  version: {effect: read, flags: {text: --client -o|--output=}}
  help: {effect: read, operands: text*}
  completion:
    commands:
      bash fish powershell zsh: {effect: read}
  envsubst: {effect: credentials}
  build diff:
    commands:
      # These fill in variables from Secrets and print the result.
      kustomization|ks: {effect: credentials, operands: item, flags: {tree: --path=, file: --kustomization-file=}}
      artifact: {effect: write}
  list:
    commands:
      artifacts|artifact: {effect: network}
  reconcile suspend resume delete:
    commands:
      kustomization|ks helmrelease|hr alert alert-provider receiver:
        effect: write
        operands: item*
        flags: {text: --all --with-source --force --reset -s|--silent}
      source:
        commands:
          git helm chart oci bucket: {effect: write, operands: item*, flags: {text: --all -s|--silent}}
      image:
        commands:
          policy repository update: {effect: write, operands: item*, flags: {text: --all -s|--silent}}
  bootstrap install uninstall migrate pull push tag: {effect: write}
  # With --export, it prints the keys that it makes or reads.
  create:
    effect: write
    operands: text*
    commands:
      secret: {effect: credentials}
examples:
  allow:
    - flux get all -A
    - flux get ks -A --status-selector ready=false
    - flux -n shop get helmreleases web
    - flux get sources git --watch
    - flux get images all
    - flux logs --level=error --since 10m -A
    - flux events --for Kustomization/apps
    - flux check
    - flux stats -A
    - flux trace -n shop deployment web
    - flux tree ks flux-system --compact
    - flux export source git --all
    - flux debug hr web --show-status
    - flux version --client
    - flux --version
  refuse:
    - flux reconcile ks apps --with-source
    - flux suspend hr web
    - flux resume kustomization apps
    - flux delete source git apps -s
    - flux -n get uninstall
    - flux export source git --all --with-credentials
    - flux debug hr web --show-values
    - flux debug ks apps --show-vars
    - flux build ks apps --path ./apps
    - flux diff ks apps --path ./apps
    - flux envsubst
    - flux list artifacts oci://example.com/app
    - flux get all --server https://example.com
    - flux get all --kubeconfig other.yaml
    - flux bootstrap github --owner example
