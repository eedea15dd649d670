name: velero
summary: Backs up and restores Kubernetes clusters
source: vmware-tanzu/velero, parts of pkg/cmd; not compared with --help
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
  safe: VELERO_NAMESPACE AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
facts:
  context: {flag: --kubecontext, file: kubeconfig, pin: --kubecontext, unknown_with: [--kubeconfig]}
groups:
  list: {flags: {text: -l|--selector= -o|--output= -L|--label-columns= --show-labels}}
  store: {flags: {opaque: --insecure-skip-tls-verify --cacert=}}
  scope:
    flags:
      text: >-
        --include-namespaces= --exclude-namespaces= --include-resources= --exclude-resources= -l|--selector= --labels=
        -o|--output= -w|--wait --ttl= --storage-location= --schedule= --from-backup= --from-schedule=
        --namespace-mappings=
  removal: {flags: {text: --all --confirm -l|--selector=}}
global:
  use: kubectl/help kubectl/logging
  flags: {text: -n|--namespace= --kubecontext= --features= --colorized, runs: --kubeconfig=}
commands:
  # Describe, logs and version ask the server through short-lived request objects, which change nothing else.
  backup restore:
    commands:
      get: {effect: read, use: list, operands: item*}
      describe: {effect: read, use: store, operands: item*, flags: {text: -l|--selector= --details -o|--output=}}
      logs: {effect: read, use: store, operands: item, flags: {text: --timeout=}}
      create: {effect: write, use: scope, operands: item}
      delete: {effect: write, use: removal, operands: item*}
      download: {effect: write, operands: item}
  schedule:
    commands:
      get: {effect: read, use: list, operands: item*}
      describe: {effect: read, operands: item*, flags: {text: -l|--selector=}}
      create: {effect: write, use: scope, operands: item}
      delete pause unpause: {effect: write, use: removal, operands: item*}
  backup-location:
    commands:
      get: {effect: read, use: list, operands: item*, flags: {text: --default}}
      create set delete: {effect: write}
  snapshot-location:
    commands:
      get: {effect: read, use: list, operands: item*}
      create set: {effect: write}
  repo:
    commands:
      get: {effect: read, use: list, operands: item*}
  plugin:
    commands:
      get: {effect: read, use: list, flags: {text: --timeout=}}
      add remove: {effect: write}
  get:
    commands:
      backups|backup: {same_as: backup get}
      restores|restore: {same_as: restore get}
      schedules|schedule: {same_as: schedule get}
      backup-locations|backup-location: {same_as: backup-location get}
      snapshot-locations|snapshot-location: {same_as: snapshot-location get}
      plugins|plugin: {same_as: plugin get}
  describe:
    commands:
      backups|backup: {same_as: backup describe}
      restores|restore: {same_as: restore describe}
      schedules|schedule: {same_as: schedule describe}
  create:
    commands:
      backup: {same_as: backup create}
      restore: {same_as: restore create}
      schedule: {same_as: schedule create}
      backup-location: {same_as: backup-location create}
      snapshot-location: {same_as: snapshot-location create}
  delete:
    commands:
      backup|backups: {same_as: backup delete}
      restore|restores: {same_as: restore delete}
      schedule|schedules: {same_as: schedule delete}
      backup-location|backup-locations: {same_as: backup-location delete}
  client:
    commands:
      config:
        commands:
          get: {effect: read, operands: text*}
          set: {effect: write}
  version: {effect: read, flags: {text: --client-only --timeout=}}
  completion: {effect: read, operands: text}
  help: {effect: read, operands: text*}
  install uninstall debug: {effect: write}
  bug server run-plugins: {effect: run}
examples:
  allow:
    - velero backup get
    - velero get backups -n velero -o json
    - velero backup describe nightly --details
    - velero restore logs nightly-1
    - velero schedule get
    - velero backup-location get
    - velero version
  refuse:
    - velero backup create nightly
    - velero delete backup nightly --confirm
    - velero backup download nightly
    - velero backup get --kubeconfig other.yaml
    - velero backup get --log_file=out.log
    - velero debug
