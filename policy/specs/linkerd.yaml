name: linkerd
summary: Inspects and installs the Linkerd service mesh
source: Linkerd 2.18, most of the CLI reference at linkerd.io; not compared with --help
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
env:
  safe: LINKERD_NAMESPACE AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig, --api-addr]}
groups:
  view: {flags: {text: -n|--namespace= -o|--output=}}
  requests: {flags: {text: --authority= --max-rps= --method= --path= --scheme= -l|--selector= --to= --to-namespace=}}
global:
  use: kubectl/help
  flags:
    text: -L|--linkerd-namespace= --cni-namespace= --context= --verbose
    runs: --kubeconfig=
    connects: --api-addr=
    opaque: --as= --as-group=
commands:
  check:
    effect: read
    use: view
    flags: {text: --cli-version-override= --crds --expected-version= --linkerd-cni-enabled --pre --proxy --wait=}
  version: {effect: read, flags: {text: --client -n|--namespace= --proxy --short}}
  authz: {effect: read, operands: text*, flags: {text: -n|--namespace=}}
  identity: {effect: read, operands: item*, flags: {text: -n|--namespace= -l|--selector=}}
  completion: {effect: read, operands: text}
  help: {effect: read, operands: text*}
  diagnostics|dg:
    commands:
      controller-metrics: {effect: read, flags: {text: -w|--wait=}}
      proxy-metrics: {effect: read, operands: text*, flags: {text: -n|--namespace= --obfuscate}}
      # This token only names the asking pod's namespace and node.
      endpoints policy profile: {effect: read, use: view, operands: text*, flags: {text: --destination-pod= --token=}}
  viz:
    global: {flags: {text: --viz-namespace=}}
    commands:
      check: {effect: read, use: view, flags: {text: --proxy --wait=}}
      list: {effect: read, flags: {text: -A|--all-namespaces -n|--namespace=}}
      edges: {effect: read, use: view, operands: text*, flags: {text: -A|--all-namespaces}}
      authz: {effect: read, use: view, operands: text*, flags: {text: -l|--selector= -t|--time-window=}}
      routes:
        effect: read
        use: view
        operands: text*
        flags: {text: -l|--selector= -t|--time-window= --to= --to-namespace=}
      stat:
        effect: read
        use: view
        operands: text*
        flags:
          text: >-
            -A|--all-namespaces --from= --from-namespace= -l|--selector= -t|--time-window= --to= --to-namespace=
            --unmeshed
      stat-inbound stat-outbound:
        effect: read
        use: view
        operands: text*
        flags: {text: -t|--time-window=, connects: --prometheusURL=}
      tap:
        effect: read
        use: view requests
        operands: text*
        when:
          - {flag: --output, not_value: wide, adds: reveals, why: prints the headers of requests}
      top: {effect: read, use: requests, operands: text*, flags: {text: -n|--namespace= --hide-sources --routes}}
      profile: {effect: read, use: view, operands: item, flags: {text: --tap= --tap-duration= --tap-route-limit=}}
      allow-scrapes: {effect: read, use: view}
      install: {effect: credentials}
      prune uninstall: {effect: write}
      dashboard: {effect: run}
  multicluster|mc:
    commands:
      check: {effect: read, flags: {text: -o|--output= --wait=}}
      gateways: {effect: read, flags: {text: -o|--output= --cluster-name=}}
      link link-gen install: {effect: credentials}
      allow unlink prune uninstall: {effect: write}
  # These print manifests that hold the identity issuer's key.
  install upgrade: {effect: credentials}
  inject uninject install-cni profile prune uninstall: {effect: write}
examples:
  allow:
    - linkerd check --proxy -n shop
    - linkerd version
    - linkerd viz stat deploy -n shop -t 5m
    - linkerd viz edges po -A
    - linkerd viz tap deploy/web --path /api
    - linkerd diagnostics proxy-metrics -n shop deploy/web
    - linkerd multicluster gateways
  refuse:
    - linkerd upgrade
    - linkerd multicluster link --cluster-name east
    - linkerd viz tap deploy/web -o json
    - linkerd viz stat-inbound deploy/web --prometheusURL http://example.com
    - linkerd check --api-addr example.com:80
    - linkerd viz dashboard
    - linkerd some-extension --help
