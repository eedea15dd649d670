name: virtctl
summary: Controls KubeVirt virtual machines
source: kubevirt/kubevirt, pkg/virtctl/root.go and vm/expand.go; not compared with --help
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
secrets: [--token=, --password=]
env:
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig, --server, --cluster]}
global:
  use: kubectl/help kubectl/connection kubectl/logging
commands:
  guestosinfo fslist userlist: {effect: read, operands: item}
  permitted-devices options: {effect: read}
  expand: {effect: read, flags: {text: --vm= -o|--output=, file: -f|--file=}}
  version: {effect: read, flags: {text: -c|--client}}
  help: {effect: read, operands: text*}
  start stop restart migrate migrate-cancel soft-reboot reset:
    effect: write
    operands: item
    flags: {text: --dry-run --force --grace-period=}
  addvolume removevolume: {effect: write, operands: item, flags: {text: --volume-name= --persist --dry-run}}
  pause unpause expose: {effect: write, operands: text item}
  image-upload memory-dump vmexport create credentials adm scp: {effect: write}
  console guestfs ssh vnc usbredir: {effect: run}
  port-forward: {effect: network}
examples:
  allow:
    - virtctl guestosinfo db -n shop
    - virtctl fslist db
    - virtctl version --client
  refuse:
    - virtctl restart db
    - virtctl console db
    - virtctl expand -f /etc/shadow
    - virtctl fslist db --server https://example.com
