name: helm
summary: Installs and inspects Kubernetes charts
source: helm 4.2.0 and 3.19.0 --help, and the flag that 4.3.0 adds to history
syntax: pflag
needs: network
keys: >-
  ~/.config/helm $HELM_CONFIG_HOME $HELM_REGISTRY_CONFIG $HELM_REPOSITORY_CONFIG ~/.kube $KUBECONFIG $KUBERC ~/.minikube
  /etc/rancher/k3s/k3s.yaml /run/secrets /var/run/secrets ~/.aws $AWS_CONFIG_FILE $AWS_SHARED_CREDENTIALS_FILE
  $AWS_WEB_IDENTITY_TOKEN_FILE $AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE ~/.config/gcloud $CLOUDSDK_CONFIG
  $GOOGLE_APPLICATION_CREDENTIALS ~/.azure $AZURE_CONFIG_DIR $AZURE_FEDERATED_TOKEN_FILE /etc/rancher/rke2/rke2.yaml
  /var/lib/kubelet/pki ~/.aliyun ~/.config/doctl ~/.config/scw ~/.oci ~/.rancher/cli2.json ~/.tsh ~/.docker/config.json
caches: >-
  ~/.cache/helm $HELM_CACHE_HOME $HELM_REPOSITORY_CACHE ~/.kube/cache $KUBECACHEDIR ~/.aws/cli/cache ~/.aws/sso/cache
  ~/.config/gcloud $CLOUDSDK_CONFIG ~/.azure $AZURE_CONFIG_DIR
secrets: [--kube-token=, --password=, registry login -p=]
env:
  uses: >-
    HELM_CACHE_HOME HELM_CONFIG_HOME HELM_DATA_HOME HELM_PLUGINS HELM_DRIVER* HELM_REGISTRY_CONFIG HELM_REPOSITORY_*
    HELM_KUBEAPISERVER HELM_KUBECAFILE HELM_KUBEAS* HELM_KUBETOKEN HELM_KUBEINSECURE_SKIP_TLS_VERIFY
    HELM_KUBETLS_SERVER_NAME KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT
    POD_NAMESPACE AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE
    AWS_ROLE_* AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG
    CLOUDSDK_PYTHON CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR
    AZURE_CLIENT_* AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: HELM_NAMESPACE HELM_KUBECONTEXT HELM_BURST_LIMIT HELM_QPS HELM_COLOR AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
facts:
  context:
    flag: --kube-context
    variables: HELM_KUBECONTEXT
    file: kubeconfig
    pin: --kube-context
    unknown_with: [--kubeconfig, --kube-apiserver, $HELM_KUBEAPISERVER]
    unknown_in: [dependency, plugin, pull, push, registry, repo]
  # This is the release's namespace. A chart can put objects in others.
  namespace:
    flag: --namespace
    variables: HELM_NAMESPACE
    file: kubeconfig
    pin: --namespace
    unknown_with: [--all-namespaces]
    unknown_in: [dependency, plugin, pull, push, registry, repo]
  steady: [install, rollback, uninstall, upgrade]
groups:
  login:
    flags:
      opaque: >-
        --username= --password= --pass-credentials --ca-file= --cert-file= --key-file= --insecure-skip-tls-verify
        --plain-http
  chart:
    flags: {text: --version= --devel --verify, file: --keyring=, connects: --repo=}
    when:
      - {operand: '*:*', adds: connects, why: fetches a URL}
  values:
    flags:
      text: --set= --set-json= --set-literal= --set-string= --skip-schema-validation
      file: -f|--values=
      # Helm unescapes the paths in this one.
      opaque: --set-file=
    when:
      - {flag: --values, value: '*:*', adds: connects, why: fetches a URL}
      - {flag: --values, value: '*[,"]*', adds: opaque, why: is a list that helm splits itself}
      # The first pass reads the letters after an attached -f as flags. A name with an ending gives them no valid value.
      - flag: --values
        value: '*[nv]?*'
        not_value: '*.*[a-z] - /dev/stdin'
        adds: opaque
        why: may also be read as a namespace or a log level
  release:
    flags:
      text: >-
        --atomic --create-namespace --description= --disable-openapi-validation --dry-run=? --force --force-conflicts
        --force-replace --hide-notes -l|--labels= --no-hooks --render-subchart-notes --rollback-on-failure --skip-crds
        --take-ownership --timeout= --wait=? --wait-for-jobs
      writes: --dependency-update
      runs: --post-renderer= --post-renderer-args=
      connects: --enable-dns
  # This template has all of Sprig. A chart's lacks `env` and `expandenv`, and `getHostByName` without --enable-dns.
  naming:
    flags: {text: -g|--generate-name --name-template=}
    when:
      - flag: --name-template
        value: '*{{*'
        adds: opaque
        why: can read the environment and look up hosts
        instead: write the release's name out
global:
  use: kubectl/help
  flags:
    text: -n|--namespace= --kube-context= --debug --burst-limit= --qps= --color= --colour=
    writes: --repository-cache= --content-cache=
    runs: --kubeconfig= --registry-config=
    connects: --kube-apiserver= --repository-config=
    opaque: >-
      --kube-as-group= --kube-as-user= --kube-ca-file= --kube-insecure-skip-tls-verify --kube-tls-server-name=
      --kube-token=
commands:
  list|ls:
    effect: read
    flags:
      # The first pass does not know -f and -l, and reads on: `-fv10` sets -v, and `-fnother` the namespace.
      text: >-
        -A|--all-namespaces -d|--date --deployed --failed -f=?|--filter= -m|--max= --no-headers --offset= -o|--output=
        --pending -r|--reverse -l=?|--selector= -q|--short --superseded --time-format= --uninstalled --uninstalling
        -a|--all
    when:
      - {flag: -f|-l, operands: text text}
  history|hist: {effect: read, operands: item, flags: {text: --max= -o|--output= --show-rollback-revision}}
  status:
    effect: read
    operands: item
    flags: {text: -o|--output= --revision= --show-desc --show-resources, reveals: --debug}
    when:
      - {flag: --output, not_value: table, adds: reveals, why: prints the release's values and Secrets}
  get:
    commands:
      metadata: {effect: read, operands: item, flags: {text: -o|--output= --revision=}}
      notes: {effect: read, operands: item, flags: {text: --revision=}}
      values: {effect: credentials, operands: item, flags: {text: -a|--all -o|--output= --revision=}}
      all:
        effect: credentials
        also: helm get values
        operands: item
        flags: {text: --revision= --template=}
        when:
          - {also: helm get manifest}
          - {also: helm get hooks}
          - {also: helm get notes}
      manifest hooks: {effect: credentials, operands: item, flags: {text: --revision=}}
  # `show` and `template` keep the network and the registries' logins, since REPOSITORY/CHART looks just like a directory.
  show|inspect:
    keys: &registries ~/.config/helm $HELM_CONFIG_HOME $HELM_REGISTRY_CONFIG $HELM_REPOSITORY_CONFIG ~/.docker/config.json
    commands:
      all chart crds readme: {effect: read, walk: follows-links, use: chart login, operands: tree}
      values: {effect: read, walk: follows-links, use: chart login, operands: tree, flags: {selector: --jsonpath=}}
  template:
    effect: read
    local: true
    keys: *registries
    walk: follows-links
    use: chart login values release naming
    operands: tree tree
    flags:
      text: >-
        -a|--api-versions= --include-crds --is-upgrade --kube-version= --release-name --replace --server-side
        -s|--show-only= --skip-tests
      writes: --output-dir=
      reveals: --validate
    when:
      - {flag: --dry-run, not_value: client true, adds: reveals, why: lets the chart look up Secrets in the cluster}
      - {flag: --validate, local: false}
      - {flag: --dry-run, not_value: client true, local: false}
  # Every command opens the registry's login file at start, and fails if it cannot.
  lint:
    effect: read
    local: true
    needs: ''
    keys: *registries
    walk: follows-links
    use: values
    operands: tree*
    flags: {text: --kube-version= --quiet --strict --with-subcharts}
  verify: {effect: read, needs: '', keys: *registries, operands: file, flags: {file: --keyring=}}
  search:
    commands:
      repo:
        effect: read
        needs: ''
        keys: *registries
        operands: text*
        flags: {text: --devel --fail-on-no-result --max-col-width= -o|--output= -r|--regexp --version= -l|--versions}
      hub:
        effect: read
        operands: text*
        flags: {text: --fail-on-no-result --list-repo-url --max-col-width= -o|--output=, connects: --endpoint=}
  # Its template has only Go's own functions.
  version: {effect: read, flags: {text: -c|--client --short --template=}}
  env:
    effect: credentials
    needs: ''
    keys: *registries
    operands: text
    when:
      - {operand: HELM_*, no_operand: '*TOKEN*', effect: read}
  help: {effect: read, operands: text*}
  completion:
    commands:
      bash fish powershell zsh: {effect: read, flags: {text: --no-descriptions}}
  dependency|dep|dependencies:
    local: true
    commands:
      list|ls: {effect: read, needs: '', keys: *registries, walk: follows-links, operands: tree, flags: {text: --max-col-width=}}
      build update|up: {effect: write, use: login, flags: {text: --keyring= --skip-refresh --verify}}
  repo:
    commands:
      list|ls: {effect: read, needs: '', keys: *registries, flags: {text: --no-headers -o|--output=}}
      add:
        effect: write
        use: login
        flags: {text: --allow-deprecated-repos --force-update --password-stdin --timeout= --no-update}
      index: {effect: write, local: true, flags: {text: --json --merge= --url=}}
      remove|rm update|up: {effect: write, operands: item*}
  plugin:
    commands:
      list|ls: {effect: read, flags: {text: --type=}}
      verify: {effect: read, needs: '', keys: *registries, operands: file, flags: {file: --keyring=}}
      install|add: {effect: run, use: login, flags: {text: --keyring= --verify --version=}}
      uninstall|rm|remove update|up: {effect: run, operands: item*}
      package: {effect: write, flags: {text: -d|--destination= --key= --keyring= --passphrase-file= --sign}}
  registry:
    commands:
      login:
        effect: write
        flags:
          text: >-
            --ca-file= --cert-file= --insecure --key-file= -p|--password= --password-stdin --plain-http -u|--username=
      logout: {effect: write}
  install:
    effect: write
    walk: follows-links
    use: chart login values release naming
    operands: item tree
    flags: {text: --hide-secret -o|--output= --replace --server-side}
    when:
      - {flag: --generate-name|--name-template, operands: tree}
  upgrade:
    effect: write
    walk: follows-links
    use: chart login values release
    operands: item tree
    flags:
      text: >-
        --cleanup-on-fail --hide-secret --history-max= -i|--install -o|--output= --reset-then-reuse-values
        --reset-values --reuse-values --server-side=
    when:
      - {flag: --install, also: helm install}
  rollback:
    effect: write
    operands: item text
    flags:
      text: >-
        --cleanup-on-fail --dry-run=? --force-conflicts --force-replace --history-max= --no-hooks --server-side=
        --timeout= --wait=? --wait-for-jobs --force --recreate-pods
  uninstall|del|delete|un:
    effect: write
    operands: item*
    flags:
      text: --cascade= --description= --dry-run --ignore-not-found --keep-history --no-hooks --timeout= --wait=?
  test: {effect: write, operands: item, flags: {text: --filter= --logs --timeout= --hide-notes}}
  create: {effect: write, local: true, flags: {text: -p|--starter=}}
  package:
    effect: write
    local: true
    walk: follows-links
    use: login
    operands: tree*
    flags:
      text: >-
        --app-version= -u|--dependency-update -d|--destination= --key= --keyring= --passphrase-file= --sign --version=
    when:
      - {flag: --sign, local: false}
  pull|fetch: {effect: write, use: chart login, flags: {text: -d|--destination= --prov --untar --untardir=}}
  push: {effect: write, use: login}
examples:
  allow:
    - helm list -A
    - helm ls -a -n shop -o json
    - helm -n shop history web --max 5
    - helm status web -n shop --show-resources
    - helm get metadata web -o json
    - helm get notes web
    - helm repo list
    - helm search repo nginx --versions
    - helm show values bitnami/nginx --version 15.0.0
    - helm template web ./chart -f values.yaml --set image.tag=2
    - helm lint ./chart --strict
    - helm dependency list ./chart
    - helm plugin list
    - helm env HELM_CACHE_HOME
    - helm version --short
    - helm upgrade --help
    - helm list -f nginx -l owner=helm
    - helm list -aA --filter api-v10
    - helm template ./chart -f env/prod-v10.yaml -f /dev/stdin
    - helm template ./chart --name-template web
    - helm version --template '{{.Version}}'
    - helm template --help
    - helm history web --show-rollback-revision
  refuse:
    - helm get values web
    - helm get manifest web
    - helm status web -o json
    - helm env
    - helm env HELM_KUBETOKEN
    - helm template web ./chart --post-renderer ./x
    - helm template web ./chart --output-dir out
    - helm template web ./chart --dependency-update
    - helm template web ./chart --dry-run=server
    - helm template web ./chart --dry-run=0
    - helm template web ./chart -f /home/user/.kube/config
    - helm template web ./chart -f a.yaml,/home/user/.kube/config
    - helm template web ./chart -f https://example.com/values.yaml
    - helm template web ./chart --set-file key=/etc/shadow
    - helm show values oci://example.com/chart
    - helm show chart nginx --repo https://example.com
    - helm list --kube-apiserver https://example.com
    - helm diff upgrade web ./chart
    - helm repo update
    - helm test web
    - helm rollback web 1
    - helm list -fv10
    - helm list -Alv=9
    - helm list -f --kubeconfig=other.yaml
    - helm list --filter --v=10
    - helm template ./chart -fv10
    - helm template ./chart -fnother
    - helm template ./chart --name-template '{{env "HOME"}}'
    - helm template ./chart --name-template='{{"$HOME" | expandenv}}'
    - helm show values ./chart --jsonpath '{.auth.password}'
    - helm lint /home/user/.kube
