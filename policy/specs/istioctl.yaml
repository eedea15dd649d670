name: istioctl
summary: Inspects and installs the Istio service mesh
source: Istio 1.25, most of the istioctl reference at istio.io; not compared with --help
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
  uses: >-
    ISTIOCONFIG ISTIOCTL_* KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE
    AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig]}
groups:
  proxy: {flags: {text: -o|--output=, file: -f|--file=, connects: --proxy-admin-port=}}
  xds:
    flags:
      text: -r|--revision= --timeout= --xds-label=
      connects: --xds-address= --xds-port=
      opaque: --authority= --cert-dir= --insecure --plaintext
  install:
    flags:
      text: -r|--revision= -s|--set= -y|--skip-confirmation --dry-run --force
      tree: -f|--filename= -d|--manifests=
global:
  use: kubectl/help
  flags:
    text: -n|--namespace= -i|--istioNamespace= --context= --vklog=
    runs: -c|--kubeconfig=
    opaque: --as= --as-group= --as-uid=
  when:
    - {flag: --vklog, not_value: '[0-7]', adds: reveals, why: logs the bodies of requests and responses}
commands:
  version: {effect: read, flags: {text: -o|--output= --remote -r|--revision= -s|--short}}
  help: {effect: read, operands: text*}
  completion:
    commands:
      bash fish powershell zsh: {effect: read}
  analyze:
    effect: read
    walk: follows-links
    operands: tree*
    flags:
      text: >-
        -A|--all-namespaces --color --failure-threshold= --ignore-unknown -L|--list-analyzers -o|--output=
        --output-threshold= -R|--recursive --remote-contexts= -r|--revision= -S|--suppress= --timeout= -k|--use-kube
        -v|--verbose
      file: --meshConfigFile=
    when:
      - {no_operand: '*', operands: text}
  validate|v:
    effect: read
    needs: ''
    walk: follows-links
    flags: {tree: -f|--filename=}
    when:
      - {flag: --filename, value: '*[,"]*', adds: opaque, why: is a list that istioctl splits itself}
  proxy-status|ps: {effect: read, use: xds, operands: item, flags: {file: -f|--file=}}
  remote-clusters: {effect: read, flags: {text: -r|--revision=}}
  proxy-config|pc:
    global: {use: proxy}
    commands:
      all|a:
        effect: read
        operands: item
        flags: {text: --address= --direction= --fqdn= --name= --port= --subset= --type= --verbose}
      cluster|clusters|c: {effect: read, operands: item, flags: {text: --direction= --fqdn= --port= --subset=}}
      endpoint|endpoints|ep: {effect: read, operands: item, flags: {text: --address= --cluster= --port= --status=}}
      listener|listeners|l: {effect: read, operands: item, flags: {text: --address= --port= --type= --verbose}}
      route|routes|r: {effect: read, operands: item, flags: {text: --name= --verbose}}
      bootstrap|b ecds|ec: {effect: read, operands: item}
      # Envoy shows certificates and masks their keys.
      secret|secrets|s: {effect: read, operands: item}
      rootca-compare|rc: {effect: read, operands: item item}
      log|o: {effect: read, operands: item, flags: {text: -l|--selector=, writes: --level= -r|--reset}}
  ztunnel-config|zc:
    commands:
      all certificate|certificates|certs|cert: {effect: read, use: proxy, operands: item, flags: {text: --node=}}
      policy|policies|pol|p: {effect: read, use: proxy, operands: item, flags: {text: --node= --policy-namespace=}}
      service|services|svc|s: {effect: read, use: proxy, operands: item, flags: {text: --node= --service-namespace=}}
      workload|workloads|w:
        effect: read
        use: proxy
        operands: item
        flags: {text: --node= --address= --workload-namespace= --workload-node=}
      log|o: {effect: read, use: proxy, operands: item, flags: {text: --node=, writes: --level= -r|--reset}}
  admin|istiod:
    commands:
      log|l:
        effect: read
        operands: item
        flags:
          text: -o|--output= -r|--revision= -l|--selector=
          writes: --level= --stack-trace-level= --reset
          connects: --ctrlz_port=
  tag:
    commands:
      list|show: {effect: read, flags: {text: -o|--output=}}
      generate set remove|delete:
        effect: write
        operands: item
        flags: {text: -r|--revision= --overwrite -y|--skip-confirmation}
  waypoint:
    commands:
      list: {effect: read, flags: {text: -A|--all-namespaces}}
      status generate: {effect: read, flags: {text: --name=}}
      apply delete: {effect: write}
  experimental|x|exp:
    commands:
      authz:
        commands:
          check: {effect: read, operands: item, flags: {file: -f|--file=}}
      check-inject: {effect: read, operands: item, flags: {text: -l|--labels=}}
      config:
        commands:
          list: {effect: read}
      injector:
        commands:
          list: {effect: read}
      describe|des:
        commands:
          pod|po service|svc: {effect: read, operands: item, flags: {text: --ignoreUnmeshed}}
      envoy-stats|es:
        effect: read
        operands: item
        flags: {text: -o|--output= -l|--selector= -t|--type=, connects: --proxy-admin-port=}
      metrics|m: {effect: read, operands: item*, flags: {text: -d|--duration=}}
      precheck:
        effect: read
        flags: {text: -o|--output= -r|--revision= --from-version= --output-threshold= --skip-controlplane}
      proxy-status|ps: {effect: read, also: istioctl proxy-status, use: xds, operands: item, flags: {file: -f|--file=}}
      version: {effect: read, use: xds, flags: {text: -o|--output= --remote -s|--short}}
      # Some of istiod's debug pages push configuration or drop connections.
      internal-debug: {effect: write, use: xds, flags: {text: --all}}
      workload: {effect: write}
      create-remote-secret: {same_as: create-remote-secret}
  create-remote-secret: {effect: credentials}
  install|apply: {effect: write, use: install}
  uninstall: {effect: write, use: install, flags: {text: --purge}}
  bug-report kube-inject: {effect: write}
  dashboard|dash|d: {effect: run}
  upgrade: {effect: write, also: istioctl install, use: install}
  manifest:
    effect: write
    operands: text*
    commands:
      install|apply: {effect: write, also: istioctl install, use: install}
examples:
  allow:
    - istioctl version --remote=false
    - istioctl analyze -n shop
    - istioctl analyze -A -o json
    - istioctl validate -f gateway.yaml
    - istioctl proxy-status
    - istioctl ps web-0.shop
    - istioctl pc clusters web-0 -n shop --port 80
    - istioctl proxy-config routes deploy/web --name 8080 -o json
    - istioctl pc secret web-0
    - istioctl pc log web-0
    - istioctl x describe pod web-0 -n shop
    - istioctl x authz check web-0
    - istioctl x precheck
    - istioctl ztunnel-config workloads
    - istioctl tag list
  refuse:
    - istioctl pc log web-0 --level debug
    - istioctl pc log web-0 -r
    - istioctl admin log --reset
    - istioctl zc log --level off
    - istioctl pc all -f /etc/shadow
    - istioctl validate -f a.yaml,/home/user/.kube/config
    - istioctl analyze /home/user/.kube
    - istioctl ps --xds-address example.com:15012
    - istioctl ps -c other.yaml
    - istioctl ps --vklog=9
    - istioctl x internal-debug 'adsz?push=true'
    - istioctl create-remote-secret
    - istioctl dashboard kiali
    - istioctl bug-report
    - istioctl uninstall --purge -y
