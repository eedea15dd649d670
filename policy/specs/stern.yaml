name: stern
summary: Follows the logs of many Kubernetes pods
source: stern 1.34.0 --help and --show-hidden-options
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
secrets: [--token=]
env:
  uses: >-
    STERNCONFIG KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE
    AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
effect: read
operands: text
facts:
  context: {flag: --context, file: kubeconfig, pin: --context, unknown_with: [--kubeconfig, --server, --cluster, --config]}
flags:
  text: >-
    --cluster= --user= --request-timeout= --disable-compression -A|--all-namespaces --burst= --color= --completion=
    --condition= -c|--container= --container-colors= --container-state= --context= -d|--diff-container
    --ephemeral-containers -e|--exclude=- -E|--exclude-container= --exclude-pod= --field-selector= -h|--help
    -H|--highlight=- -i|--include=- --init-containers --max-log-requests= -n|--namespace= --no-follow --node=
    --only-log-lines -o|--output= --pod-colors= -p|--prompt --qps= -l|--selector= --show-hidden-options -s|--since=
    --stdin --tail= -t|--timestamps=? --timezone= --verbosity= -v|--version
  # Its functions parse JSON and format times and colours.
  selector: --template=
  file: -T|--template-file=
  writes: --cache-dir=
  runs: --kubeconfig= --config=
  connects: --server=
  opaque: >-
    --as= --as-group= --as-uid= --as-user-extra= --token= --certificate-authority= --client-certificate= --client-key=
    --insecure-skip-tls-verify --tls-server-name=
when:
  - {no_flag: --help --version, also: kubectl logs}
  - {flag: --verbosity, not_value: '[0-7]', adds: reveals, why: logs the bodies of requests and responses}
examples:
  allow:
    - stern web -n shop -s 10m --no-follow
    - stern -A -l app=web --tail 50 -t -i error
    - stern deployment/web -c app -o json
    - stern web -i '-->' -e --dry-run
    - stern web --template '{{.PodName}} {{.Message}}'
  refuse:
    - stern web --config stern.yaml
    - stern web --server https://example.com
    - stern web -T /etc/shadow
    - stern web --verbosity 9
    - stern web --template '{{(parseJSON .Message).password}}'
