name: kubectl
summary: Controls a Kubernetes cluster
source: kubectl 1.34.3 --help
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
secrets: [--token=, --password=, --docker-password=, create secret --from-literal=, --auth-provider-arg=, --exec-env=]
env:
  uses: >-
    KUBECONFIG KUBERC KUBECACHEDIR KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT POD_NAMESPACE AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_*
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_STS_REGIONAL_ENDPOINTS AWS_CA_BUNDLE CLOUDSDK_CONFIG CLOUDSDK_PYTHON
    CLOUDSDK_AUTH_* GOOGLE_APPLICATION_CREDENTIALS USE_GKE_GCLOUD_AUTH_PLUGIN AZURE_CONFIG_DIR AZURE_CLIENT_*
    AZURE_TENANT_ID AZURE_AUTHORITY_HOST AZURE_FEDERATED_TOKEN_FILE AAD_*
  safe: AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
  unsafe: KUBECTL_* KUBE_EDITOR KUBERNETES_MASTER KUSTOMIZE_PLUGIN_HOME
facts:
  context:
    flag: --context
    file: kubeconfig
    pin: --context
    unknown_with: [--kubeconfig, --server, --cluster, --kuberc]
  namespace:
    flag: --namespace
    file: kubeconfig
    pin: --namespace
    unknown_with: [--all-namespaces, --filename, --kustomize, --raw, --overrides, --namespaces, --kuberc]
    unknown_in: [auth reconcile, certificate, cluster-info, cordon, cp, create clusterrole, create clusterrolebinding,
      create namespace, create priorityclass, debug, drain, proxy, taint, uncordon]
  steady: [annotate, apply, autoscale, cordon, create, delete, drain, exec, expose, label, patch, replace, rollout, run,
    scale, set, taint, uncordon]
groups:
  help:
    flags: {text: -h|--help}
    when:
      - {flag: --help, no_operand: '*', effect: read, walk: names}
  connection:
    flags:
      text: -n|--namespace= --context= --cluster= --user= --request-timeout= --disable-compression
      writes: --cache-dir=
      runs: --kubeconfig=
      connects: -s|--server=
      opaque: >-
        --as= --as-group= --as-uid= --token= --username= --password= --client-certificate= --client-key=
        --certificate-authority= --insecure-skip-tls-verify --tls-server-name=
  logging:
    flags: {text: -v|--v= --log-flush-frequency=, reveals: --vmodule=}
    when:
      - {flag: --v, not_value: '[0-7]', adds: reveals, why: logs the bodies of requests and responses}
  # Beyond Go's own functions, a template has only `exists` and `base64decode`.
  output:
    flags: {text: --allow-missing-template-keys --show-managed-fields, selector: -o|--output= --template=}
    when:
      - flag: --output
        value: '*[fF][iI][lL][eE]=* *-[fF][iI][lL][eE] *[tT][eE][fF][iI][lL][eE]'
        adds: opaque
        why: prints what a template file holds
  files:
    flags: {text: -R|--recursive, tree: -f|--filename= -k|--kustomize=}
    when:
      - {flag: --filename|--kustomize, walk: follows-links}
      - {flag: --filename, value: '*://*', adds: connects, why: fetches a URL}
      - {flag: --filename, value: '*[,"*?[\\]*', adds: opaque, why: is a list or pattern that kubectl expands itself}
      - flag: --kustomize
        value: '*[:@]* *[gG][iI][tT][hH][uU][bB].[cC][oO][mM]* *.git *.git[/?]* *_git/*'
        adds: connects
        why: fetches a repository
  change:
    flags:
      text: >-
        --dry-run=? --validate=? --field-manager= --save-config --record --allow-missing-template-keys
        --show-managed-fields
      ref: -o|--output= --template=
  # On the client, a dry run sends nothing.
  rehearsal:
    when:
      - {flag: --dry-run, value: client, effect: read}
      - {flag: --dry-run, not_value: client, effect: write}
      - {flag: --output, not_value: yaml json name, effect: write}
      - {flag: --template, effect: write}
  removal: {flags: {text: '--cascade=? --force --grace-period= --timeout= --wait'}}
  kustomize:
    flags:
      text: --load-restrictor= --reorder= --helm-api-versions= --helm-kube-version= --helm-debug
      writes: -o|--output=
      runs: >-
        --enable-alpha-plugins --enable-exec --enable-helm --helm-command= --as-current-user -e|--env= --mount=
        --network --network-name=
    when:
      - operand: '*[:@]* *[gG][iI][tT][hH][uU][bB].[cC][oO][mM]* *.git *.git[/?]* *_git/*'
        adds: connects
        why: fetches a repository
      - {flag: --load-restrictor, not_value: LoadRestrictionsRootOnly, adds: opaque, why: lets it read any file}
global:
  use: help connection logging
  flags: {text: --match-server-version --warnings-as-errors, writes: --profile= --profile-output=, runs: --kuberc=}
  # These two are looked for inside every argument. The level is what follows the argument's first `=`.
  when:
    - {argument: '*--kuberc=*', adds: opaque, why: is also read as a file of default flags}
    - argument: '*-v=[89+]* *-v=[0-9][0-9]* *[0-9]=*-v=*'
      adds: reveals
      why: is also read as a level that logs the bodies of responses
commands:
  get:
    effect: read
    use: output files
    operands: resource*
    flags:
      text: >-
        --export -A|--all-namespaces --chunk-size= --field-selector= --ignore-not-found -L|--label-columns= --no-headers
        --output-watch-events --raw= -l|--selector= --server-print --show-kind --show-labels --sort-by= --subresource=
        -w|--watch --watch-only
    when:
      - {flag: --subresource, not_value: status scale resize, adds: opaque, why: may call into a pod or node}
  describe:
    effect: read
    use: files
    operands: resource-data*
    flags: {text: -A|--all-namespaces --chunk-size= -l|--selector= --show-events}
  logs:
    effect: read
    operands: resource*
    flags:
      text: >-
        --all-containers --all-pods -c|--container= -f|--follow --ignore-errors --insecure-skip-tls-verify-backend
        --limit-bytes= --max-log-requests= --pod-running-timeout= --prefix -p|--previous -l|--selector= --since=
        --since-time= --tail= --timestamps
  events:
    effect: read
    use: output
    flags: {text: -A|--all-namespaces --chunk-size= --for= --no-headers --types= -w|--watch}
  explain: {effect: read, operands: text, flags: {text: --api-version= -o|--output= --recursive}}
  top:
    effect: read
    commands:
      node|nodes|no:
        effect: read
        operands: item
        flags: {text: --no-headers -l|--selector= --show-capacity --show-swap --sort-by= --use-protocol-buffers}
      pod|pods|po:
        effect: read
        operands: item
        flags:
          text: >-
            -A|--all-namespaces --containers --field-selector= --no-headers -l|--selector= --show-swap --sort-by= --sum
            --use-protocol-buffers
  wait:
    effect: read
    use: output files
    operands: resource*
    flags: {text: --all -A|--all-namespaces --field-selector= --for= --local -l|--selector= --timeout=}
    when:
      # A jsonpath condition tests an object's data, whatever the format.
      - {flag: --for, not_value: create delete condition=*, operands: resource-data*}
  # It masks a Secret's data, but not the copy in its annotation.
  diff:
    effect: read
    use: files
    flags:
      text: >-
        --concurrency= --field-manager= --force-conflicts --prune --prune-allowlist= -l|--selector= --server-side
        --show-managed-fields
    when:
      - {flag: --server-side|--prune, adds: reveals, why: can print a Secret's data in its last-applied annotation}
      - flag: --filename
        value: '*[sS][eE][cC][rR][eE][tT]*'
        adds: reveals
        why: can print a Secret's data in its last-applied annotation
  kustomize: {effect: read, also: kustomize build, needs: '', walk: follows-links, use: kustomize, operands: tree*}
  api-resources:
    effect: read
    flags:
      text: >-
        --api-group= --cached --categories= --namespaced --no-headers -o|--output= --show-managed-fields --sort-by=
        --verbs=
  api-versions options: {effect: read}
  version: {effect: read, flags: {text: --short --client -o|--output=}}
  completion: {effect: read, operands: text}
  help: {effect: read, operands: text*}
  cluster-info:
    effect: read
    commands:
      dump:
        effect: read
        use: output
        flags: {text: -A|--all-namespaces --namespaces= --pod-running-timeout=, writes: --output-directory=}
  plugin:
    commands:
      list: {effect: read, flags: {text: --name-only}}
  auth:
    commands:
      can-i:
        effect: read
        operands: text text text
        # Asking on behalf of another user gets only a yes or a no.
        flags: {text: -A|--all-namespaces --list --no-headers -q|--quiet --subresource= --as= --as-group=}
      whoami: {effect: read, use: output}
      reconcile: {effect: write, use: change files, flags: {text: --remove-extra-permissions --remove-extra-subjects}}
  config:
    needs: keys
    commands:
      current-context get-clusters get-users: {effect: read}
      get-contexts: {effect: read, operands: item*, flags: {text: --no-headers -o|--output=}}
      # It does not redact a user's auth-provider and exec settings, and masking needs their names beside them.
      view:
        effect: read
        use: output
        flags: {text: --merge --minify, reveals: --raw --flatten}
        when:
          - flag: --output|--template
            value: >-
              *users*user* *{{* *.\** *\[[!?0-9*]* *,*'* *\\[!nt]* *..[!ns]* *..n[!a]* *..s[!e]* *..se[!r]*
            adds: reveals
            why: may pick out a user's tokens
            instead: use `-o json`
      use-context|use delete-cluster delete-context delete-user: {effect: write, operands: item}
      rename-context unset: {effect: write}
      set:
        effect: write
        flags: {text: --set-raw-bytes}
        when:
          - {operand: current-context, also: kubectl config use-context}
      set-context: {effect: write, operands: item, flags: {text: --current}}
      set-cluster: {effect: write, operands: item, flags: {text: --embed-certs, connects: --proxy-url=}}
      set-credentials:
        effect: write
        operands: item
        flags:
          text: --embed-certs --exec-api-version= --exec-interactive-mode= --exec-provide-cluster-info
          runs: --exec-command= --exec-arg= --exec-env= --auth-provider= --auth-provider-arg=
  rollout:
    commands:
      status:
        effect: read
        use: files
        operands: resource*
        flags: {text: --revision= -l|--selector= --timeout= -w|--watch}
      history: {effect: read, use: output files, operands: resource*, flags: {text: --revision= -l|--selector=}}
      pause restart resume: {effect: write, use: change files, operands: resource*, flags: {text: -l|--selector=}}
      undo: {effect: write, use: change files, operands: resource*, flags: {text: -l|--selector= --to-revision=}}
  label:
    effect: write
    use: change files
    operands: resource*
    flags:
      text: --all -A|--all-namespaces --field-selector= --list --local --overwrite --resource-version= -l|--selector=
    when:
      - {flag: --list, no_operand: '*=* *-', effect: read}
  annotate:
    effect: write
    use: change files
    operands: resource*
    flags:
      text: --all -A|--all-namespaces --field-selector= --list --local --overwrite --resource-version= -l|--selector=
    when:
      - # The last-applied annotation holds a copy of the data.
        flag: --list
        no_operand: '*=* *-'
        effect: read
        operands: resource-data*
  apply:
    effect: write
    use: change files removal
    flags:
      text: >-
        --all --force-conflicts --openapi-patch --overwrite --prune --prune-allowlist= -l|--selector= --server-side
        --subresource=
    when:
      - {flag: --prune, also: kubectl delete}
      # The objects that it would print may be Secrets.
      - {flag: --dry-run, value: client, no_flag: --output --template --force --prune, effect: read}
      - {flag: --dry-run, not_value: client, effect: write}
    commands:
      view-last-applied:
        effect: read
        use: files
        operands: resource-data*
        flags: {text: --all -o|--output= -l|--selector=}
      set-last-applied: {effect: write, use: change files, flags: {text: --create-annotation}}
      edit-last-applied:
        effect: run
        use: change files
        operands: resource-data*
        flags: {text: --windows-line-endings}
  create:
    effect: write
    use: change files
    flags: {text: -l|--selector= --windows-line-endings, runs: --edit, opaque: --raw=}
    commands:
      token:
        effect: credentials
        use: output
        operands: item
        flags: {text: --audience= --bound-object-kind= --bound-object-name= --bound-object-uid= --duration=}
      namespace|ns serviceaccount|sa: {effect: write, use: change rehearsal, operands: item}
      clusterrole:
        effect: write
        use: change
        operands: item
        flags: {text: --aggregation-rule= --non-resource-url= --resource= --resource-name= --verb=}
      role: {effect: write, use: change, operands: item, flags: {text: --resource= --resource-name= --verb=}}
      clusterrolebinding:
        effect: write
        use: change
        operands: item
        flags: {text: --clusterrole= --group= --serviceaccount=}
      rolebinding:
        effect: write
        use: change
        operands: item
        flags: {text: --clusterrole= --group= --role= --serviceaccount=}
      configmap|cm:
        effect: write
        use: change
        operands: item
        flags: {text: --append-hash --from-literal=, ref: --from-file= --from-env-file=}
      cronjob|cj:
        effect: write
        use: change rehearsal
        operands: item text*
        flags: {text: --image= --restart= --schedule=}
      deployment|deploy:
        effect: write
        use: change rehearsal
        operands: item text*
        flags: {text: --image= --port= -r|--replicas=}
      job: {effect: write, use: change rehearsal, operands: item text*, flags: {text: --from= --image=}}
      ingress|ing:
        effect: write
        use: change
        operands: item
        flags: {text: --annotation= --class= --default-backend= --rule=}
      poddisruptionbudget|pdb:
        effect: write
        use: change
        operands: item
        flags: {text: --max-unavailable= --min-available= --selector=}
      priorityclass|pc:
        effect: write
        use: change
        operands: item
        flags: {text: --description= --global-default --preemption-policy= --value=}
      quota|resourcequota: {effect: write, use: change, operands: item, flags: {text: --hard= --scopes=}}
      secret:
        commands:
          docker-registry:
            effect: write
            use: change
            operands: item
            flags:
              text: --append-hash --docker-email= --docker-password= --docker-server= --docker-username=
              ref: --from-file=
          generic:
            effect: write
            use: change
            operands: item
            flags: {text: --append-hash --from-literal= --type=, ref: --from-file= --from-env-file=}
          tls: {effect: write, use: change, operands: item, flags: {text: --append-hash, file: --cert= --key=}}
      service|svc:
        commands:
          clusterip externalname loadbalancer nodeport:
            effect: write
            use: change
            operands: item
            flags: {text: --clusterip= --external-name= --node-port= --tcp=}
  delete:
    effect: write
    use: change files removal
    operands: resource*
    flags:
      text: --all -A|--all-namespaces --field-selector= --ignore-not-found -i|--interactive --now -l|--selector=
      opaque: --raw=
  replace:
    effect: write
    use: change files removal
    flags: {text: --subresource=, opaque: --raw=}
    when:
      - {flag: --force, also: kubectl delete}
  patch:
    effect: write
    use: change files
    operands: resource*
    flags: {text: --local -p|--patch= --subresource= --type=, file: --patch-file=}
  edit:
    effect: run
    use: change files
    operands: resource-data*
    flags: {text: --output-patch --subresource= --windows-line-endings}
  scale:
    effect: write
    use: change files
    operands: resource*
    flags: {text: --all --current-replicas= --replicas= --resource-version= -l|--selector= --timeout=}
  autoscale:
    effect: write
    use: change files
    operands: resource*
    flags: {text: --cpu-percent= --cpu= --max= --memory= --min= --name=}
  expose:
    effect: write
    use: change files
    operands: resource*
    flags:
      text: >-
        --cluster-ip= --external-ip= -l|--labels= --load-balancer-ip= --name= --override-type= --overrides= --port=
        --protocol= --selector= --session-affinity= --target-port= --type=
  set:
    commands:
      env:
        effect: write
        use: change files
        operands: resource*
        flags:
          text: --all -c|--containers= -e|--env= --from= --keys= --list --local --overwrite --prefix= -l|--selector=
          reveals: --resolve
        when:
          - {flag: --list, no_flag: --env --from --keys, no_operand: '*=* *-', effect: read}
      image: {effect: write, use: change files, operands: resource*, flags: {text: --all --local -l|--selector=}}
      resources:
        effect: write
        use: change files
        operands: resource*
        flags: {text: --all -c|--containers= --limits= --local --requests= -l|--selector=}
      selector:
        effect: write
        use: change files
        operands: resource*
        flags: {text: --all --local --resource-version=}
      serviceaccount|sa: {effect: write, use: change files, operands: resource*, flags: {text: --all --local}}
      subject:
        effect: write
        use: change files
        operands: resource*
        flags: {text: --all --group= --local -l|--selector= --serviceaccount=}
  certificate:
    commands:
      approve deny: {effect: write, use: change files, operands: item*, flags: {text: --force}}
  cordon uncordon: {effect: write, operands: item*, flags: {text: '--dry-run=? -l|--selector='}}
  drain:
    effect: write
    operands: item*
    flags:
      text: >-
        --dry-run=? --delete-local-data --chunk-size= --delete-emptydir-data --disable-eviction --force --grace-period=
        --ignore-daemonsets --pod-selector= -l|--selector= --skip-wait-for-delete-timeout= --timeout=
  taint: {effect: write, use: change, operands: resource*, flags: {text: --all --overwrite -l|--selector=}}
  run:
    effect: run
    use: change removal
    operands: item text*
    flags:
      text: >-
        --annotations= --attach --command --env= --expose -f|--filename= --image= --image-pull-policy= -k|--kustomize=
        -l|--labels= --leave-stdin-open --override-type= --overrides= --pod-running-timeout= --port= --privileged
        -q|--quiet -R|--recursive --restart= --rm -i|--stdin -t|--tty
  exec:
    effect: run
    operands: resource far-command*
    flags: {text: -c|--container= --pod-running-timeout= -q|--quiet -i|--stdin -t|--tty, opaque: -f|--filename=}
  attach:
    effect: run
    operands: resource*
    flags: {text: -c|--container= --pod-running-timeout= -q|--quiet -i|--stdin -t|--tty}
  debug:
    effect: run
    operands: resource text*
    flags:
      text: >-
        --profile= --arguments-only --attach -c|--container= --copy-to= --env= --image= --image-pull-policy=
        --keep-annotations --keep-init-containers --keep-labels --keep-liveness --keep-readiness --keep-startup
        -q|--quiet --replace --same-node --set-image= --share-processes -i|--stdin --target= -t|--tty
      file: --custom= -f|--filename=
  cp: {effect: write, operands: ref ref, flags: {text: -c|--container= --no-preserve --retries=}}
  port-forward: {effect: network, operands: resource text*, flags: {text: --address= --pod-running-timeout=}}
  proxy:
    effect: network
    flags:
      text: >-
        --accept-hosts= --accept-paths= --address= --api-prefix= --append-server-path --disable-filter --keepalive=
        -p|--port= --reject-methods= --reject-paths= -u|--unix-socket= -P|--www-prefix=
      tree: -w|--www=
examples:
  allow:
    - kubectl get pods -A -o wide
    - kubectl apply -f app.yaml --dry-run=client
    - kubectl create deployment web --image=web --dry-run=client -o yaml
    - kubectl set env deploy/web --list
    - kubectl wait --for=create secret/db
    - kubectl -n shop --context prod get deploy/web -o yaml
    - kubectl get pods -o jsonpath='{.items[*].metadata.name}'
    - kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName --no-headers
    - kubectl get events --sort-by=.lastTimestamp --field-selector type=Warning
    - kubectl get secrets -n shop
    - kubectl get --raw /readyz
    - kubectl get pods -v=6
    - kubectl describe node worker-1
    - kubectl logs -f deploy/web -c app --tail=100 --since 1h
    - kubectl logs web-0 app -p
    - kubectl top pods -A --sort-by=memory
    - kubectl rollout status deployment/web --timeout=60s
    - kubectl rollout history deploy web --revision 3
    - kubectl auth can-i delete pods -n shop
    - kubectl config view --minify
    - kubectl cluster-info dump
    - kubectl diff -f deploy.yaml
    - kubectl kustomize overlays/prod
    - kubectl wait --for=condition=Ready pod -l app=web
    - kubectl label pod web-0 --list
    - kubectl explain pod.spec --recursive
    - kubectl delete --help
    - kubectl --help
    - AWS_PROFILE=prod kubectl get nodes
    - kubectl get pods -l api-v=2
    - kubectl get pods -o custom-columns=PROFILE:.spec.securityContext.seccompProfile
    - kubectl config view -o json
    - kubectl config view --minify -o jsonpath='{..namespace}'
    - kubectl config view -o jsonpath='{.users[*].name}'
    - kubectl config view -o jsonpath='{range .contexts[*]}{.context.user}{"\n"}{end}'
  refuse:
    - kubectl delete pod web-0
    - kubectl apply -f app.yaml --dry-run=client --dry-run=none
    - kubectl apply -f app.yaml --dry-run=client --dry-run
    - kubectl apply -f app.yaml --dry-run client
    - kubectl apply -f app.yaml --dry-run=client -o yaml
    - kubectl create deployment web --image=web -- --dry-run=client
    - kubectl set env deploy/web --list A=b
    - kubectl set env deploy/web --list --resolve
    - kubectl set env deploy/web --list=false
    - kubectl wait --for=jsonpath={.data.a}=b secret/db
    - kubectl -n get delete pod web-0
    - kubectl delete -f app.yaml --help=false
    - kubectl delete -f app.yaml --help --help=false
    - kubectl delete pod -l --help
    - kubectl exec web-0 -- rm --help
    - kubectl some-plugin --help
    - kubectl create some-plugin --help
    - kubectl get secret db -o yaml
    - kubectl describe secret db
    - kubectl apply view-last-applied secret/db
    - kubectl annotate secret db --list
    - kubectl wait secret/db --for=jsonpath={.data.pin}=MTIzNA==
    - kubectl get --raw /api/v1/namespaces/shop/secrets
    - kubectl get pod web-0 --subresource=proxy
    - kubectl get pods --kubeconfig other.yaml
    - kubectl get pods -s https://example.com
    - kubectl get pods --as admin
    - kubectl get pods -v=8
    - kubectl get pods -v=1 -v=10
    - kubectl get pods --profile=cpu
    - kubectl get pods -o go-template-file=/etc/shadow
    - kubectl get pods -o go-template-file --template /home/user/.ssh/id_rsa
    - kubectl diff -f https://example.com/app.yaml
    - kubectl diff -f app.yaml,/home/user/.kube/config
    - kubectl diff -f '"/etc/shadow"'
    - kubectl diff -f '/etc/shado?'
    - kubectl diff -k github.com/example/app
    - KUBECTL_EXTERNAL_DIFF=./x kubectl diff -f app.yaml
    - kubectl kustomize . --enable-helm
    - kubectl kustomize . -o out.yaml
    - kubectl config view --raw
    - kubectl config view --flatten
    - kubectl config use-context prod
    - kubectl cluster-info dump --output-directory=out
    - kubectl create token default
    - kubectl label pod web-0 tier=web --list=false
    - kubectl rollout restart deploy/web
    - kubectl auth reconcile -f rbac.yaml
    - kubectl get pods -L--kuberc=prefs.yaml
    - kubectl get pods --label-columns=a--kuberc=prefs.yaml
    - kubectl get secret db -o name -L-v=9
    - kubectl get secret db -o name -L tier-v=10
    - kubectl get secret db -o name --label-columns=9=-v=
    - kubectl get cm app -o jsonpath='{.data.password}'
    - kubectl get cm app --template '{{.data.apiKey}}'
    - kubectl get pods -o templatefile --template notes.txt
    - kubectl config view -o jsonpath='{.users[0].user.exec.args}'
    - kubectl config view -o jsonpath='{.users[*].user.auth-provider.config.*}'
    - kubectl config view -o jsonpath='{..env[*].value}'
    - kubectl config view -o jsonpath='{.users[0].*.*.*}'
    - kubectl config view --template '{{range .users}}{{range .}}{{.}}{{end}}{{end}}'
    - kubectl config view -o "jsonpath={.users[0][ '*','*']}"
    - kubectl diff --server-side -f app.yaml
    - kubectl diff -k overlays/prod --prune -l app=web
    - kubectl diff -f db-secret.yaml
