name: k3s
summary: Runs a small Kubernetes, and carries kubectl, crictl and ctr
source: the list of commands at docs.k3s.io/cli; the programs that it carries as in their own specs
syntax: words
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
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  unsafe: KUBECTL_* KUBE_EDITOR KUBERNETES_MASTER KUSTOMIZE_PLUGIN_HOME
secrets: [--token=, -t=, --agent-token=, --password=, --docker-password=, kubectl create secret --from-literal=]
flags: {text: -v|--version -h|--help}
when:
  - {flag: --version|--help, no_operand: '*', effect: read}
commands:
  kubectl: {like: kubectl, also: kubectl}
  crictl: {like: crictl, also: crictl}
  ctr: {like: ctr, also: ctr}
  server agent: {effect: run}
  token: {effect: credentials}
  etcd-snapshot secrets-encrypt certificate: {effect: write}
examples:
  allow:
    - k3s --version
    - k3s kubectl get pods -A
    - k3s kubectl -n shop logs web
    - k3s crictl ps
  refuse:
    - k3s kubectl delete pod web
    - k3s kubectl get secret db -o yaml
    - k3s kubectl get pods --kubeconfig other.yaml
    - k3s server
    - k3s token create
    - k3s etcd-snapshot save
