name: oc
summary: Controls an OpenShift cluster
source: oc 4.20.2 --help
like: kubectl
also: kubectl
keys: ~/.docker/config.json ~/.config/containers/auth.json
secrets: [login -p=, --client-secret=, --auth-basic=]
env:
  unsafe: OC_EDITOR REGISTRY_AUTH_FILE
facts:
  context:
    flag: --context
    file: kubeconfig
    pin: --context
    unknown_with: [--kubeconfig, --server, --cluster, --kuberc]
    unknown_in: [get-token, image, login, logout, new-project, project, registry]
  namespace:
    flag: --namespace
    file: kubeconfig
    pin: --namespace
    unknown_with: [--all-namespaces, --filename, --kustomize, --raw, --overrides, --namespaces, --kuberc]
    unknown_in: [auth reconcile, certificate, cluster-info, cordon, cp, create clusterrole, create clusterrolebinding,
      create namespace, create priorityclass, debug, drain, proxy, taint, uncordon, adm, get-token, image, login,
      logout, new-app, new-build, new-project, observe, policy, process, project, registry, tag]
  steady: [annotate, apply, autoscale, cordon, create, delete, drain, exec, expose, label, patch, replace, rollout, run,
    scale, set, taint, uncordon]
groups:
  registry:
    flags:
      text: --filter-by-os= --max-per-registry=
      opaque: -a|--registry-config= --insecure --skip-verification --idms-file= --icsp-file= --dir=
  selection: {flags: {text: --all -l|--selector= --local}}
  binding: {flags: {text: '--dry-run=? --role-namespace= --rolebinding-name= -z|--serviceaccount='}}
global:
  flags: {text: --loglevel=}
  when:
    - {flag: --loglevel, not_value: '[0-7]', adds: reveals, why: logs the bodies of requests and responses}
commands:
  # These are under adm.
  top certificate cordon uncordon drain taint:
    commands: {}
  get:
    like: kubectl get
    when:
      - {operand: '*[oO][aA][uU][tT][hH]*[tT][oO][kK][eE][nN]*', adds: reveals, why: may name objects by their tokens}
      - {operand: '*[oO][aA][uU][tT][hH][cC][lL][iI][eE][nN][tT]*', adds: reveals, why: prints client secrets}
      - {flag: --raw, value: '*oauth*', adds: reveals, why: prints tokens or client secrets}
  describe:
    like: kubectl describe
    when:
      - {operand: '*[oO][aA][uU][tT][hH]*[tT][oO][kK][eE][nN]*', adds: reveals, why: may name objects by their tokens}
      - {operand: '*[oO][aA][uU][tT][hH][cC][lL][iI][eE][nN][tT]*', adds: reveals, why: prints client secrets}
  logs: {like: kubectl logs, flags: {text: --version=}}
  status: {effect: read, flags: {text: -A|--all-namespaces -o|--output= --suggest}}
  projects: {effect: read, flags: {text: -q|--short}}
  project:
    effect: write
    operands: item
    flags: {text: -q|--short}
    when:
      - {no_operand: '*', effect: read}
  whoami: {effect: read, flags: {text: --show-console -c|--show-context --show-server, reveals: -t|--show-token}}
  process:
    effect: read
    use: kubectl/output kubectl/files
    operands: text*
    flags: {text: --ignore-unknown-parameters -l|--labels= --local -p|--param= --parameters --raw, file: --param-file=}
  login:
    effect: network
    flags:
      text: >-
        -c|--callback-port= --client-id= --client-secret= --extra-scopes= --issuer-url= --oidc-certificate-authority=
      runs: --exec-plugin= -w|--web
      opaque: -u|--username= -p|--password=
  logout: {effect: write}
  get-token:
    effect: credentials
    flags: {text: --auto-open-browser --callback-address= --client-id= --client-secret= --extra-scopes= --issuer-url=}
  extract:
    effect: write
    also: kubectl get
    use: kubectl/files
    operands: resource-data*
    flags: {text: --confirm --keys= --to=}
    when:
      - {flag: --to, value: '-', no_flag: --filename --kustomize, effect: read}
      - {flag: --to, not_value: '-', effect: write}
  new-project:
    effect: write
    also: kubectl create namespace
    operands: item
    flags: {text: --description= --display-name= --skip-config-write}
  new-app new-build:
    effect: write
    flags:
      text: >-
        --name= -e|--env= -l|--labels= --image= -i|--image-stream= --strategy= --context-dir= --dry-run -o|--output=
        --allow-missing-images --allow-missing-imagestream-tags --allow-missing-template-keys --binary --code=
        --import-mode= --insecure-registry --output-version= -a|--show-all --show-labels --show-managed-fields
        --source-secret= --template=
      file: --env-file=
  start-build:
    effect: write
    operands: item
    flags:
      text: >-
        --allow-missing-template-keys --build-arg= --build-loglevel= --commit= -e|--env= --exclude= -F|--follow
        --from-build= --git-post-receive= --git-repository= --incremental --no-cache -o|--output= --show-managed-fields
        --template= -w|--wait
      file: --from-archive= --from-file=
      tree: --from-dir= --from-repo=
      connects: --from-webhook=
      reveals: --list-webhooks=
  cancel-build: {effect: write, operands: item*, flags: {text: --dump-logs --restart --state=}}
  import-image:
    effect: write
    operands: item
    flags:
      text: >-
        --all --allow-missing-template-keys --confirm --dry-run --from= --import-mode= --insecure -o|--output=
        --reference-policy= --scheduled --show-managed-fields --template=
  tag:
    effect: write
    flags: {text: --alias -d|--delete --import-mode= --insecure --reference --reference-policy= --scheduled --source=}
  rollback:
    effect: write
    also: kubectl rollout undo
    operands: item
    flags:
      text: >-
        --allow-missing-template-keys --change-scaling-settings --change-strategy --change-triggers -d|--dry-run
        -o|--output= --show-managed-fields --template= --to-version=
  idle:
    effect: write
    operands: item*
    flags: {text: --all -A|--all-namespaces --dry-run --resource-names-file= -l|--selector=}
  rsh:
    effect: run
    also: kubectl exec
    syntax: pflag ordered
    operands: resource far-command*
    flags: {text: -c|--container= -T|--no-tty --pod-running-timeout= -t|--tty, opaque: -f|--filename= --shell=}
  rsync:
    effect: write
    also: kubectl cp
    operands: ref ref
    flags:
      text: >-
        --compress -c|--container= --delete --exclude= --include= --no-perms --progress -q|--quiet --strategy=
        -w|--watch
  observe:
    effect: run
    operands: resource text*
    flags:
      text: >-
        -A|--all-namespaces --allow-missing-template-keys -d|--delete= --exit-after= --listen-addr= --maximum-errors=
        --names= --object-env-var= --once -o|--output= --print-metrics-on-exit -q|--quiet --resync-period=
        --retry-count= --retry-on-exit-code= -l|--selector= --template= --type-env-var=
  debug:
    like: kubectl debug
    flags:
      text: >-
        --as-root --as-user= --dry-run=? --image-stream= -I|--no-stdin -T|--no-tty --node-name= --one-container
        -o|--output= --preserve-pod --to-namespace=
  expose: {like: kubectl expose, flags: {text: --hostname= --path= --wildcard-policy=}}
  secrets|secret:
    commands:
      link: {effect: write, flags: {text: --for=}}
      unlink:
        effect: write
        flags: {text: --allow-missing-template-keys -o|--output= --show-managed-fields --template=}
  rollout:
    like: kubectl rollout
    commands:
      cancel retry: {effect: write, use: kubectl/output kubectl/files, operands: resource*}
      latest: {effect: write, use: kubectl/change, operands: resource*, flags: {text: --again}}
  create:
    like: kubectl create
    commands:
      build clusterresourcequota|clusterquota deploymentconfig|dc identity: {effect: write, use: kubectl/change}
      imagestream|is imagestreamtag|istag user useridentitymapping: {effect: write, use: kubectl/change}
      route:
        commands:
          edge passthrough reencrypt:
            effect: write
            use: kubectl/change
            operands: item
            flags:
              text: --hostname= --insecure-policy= --port= --service= --wildcard-policy=
              file: --ca-cert= --cert= --key= --dest-ca-cert=
  set:
    like: kubectl set
    commands:
      build-hook build-secret deployment-hook image-lookup route-backends:
        effect: write
        use: kubectl/change kubectl/files selection
      data:
        effect: write
        use: kubectl/change kubectl/files selection
        operands: resource*
        flags: {text: --from-literal=, ref: --from-file=}
      probe:
        effect: write
        use: kubectl/change kubectl/files selection
        operands: resource*
        flags:
          text: >-
            -c|--containers= --failure-threshold= --get-url= --initial-delay-seconds= --liveness --open-tcp=
            --period-seconds= --readiness --remove --startup --success-threshold= --timeout-seconds=
      triggers:
        effect: write
        use: kubectl/change kubectl/files selection
        operands: resource*
        flags:
          text: >-
            --auto -c|--containers= --from-bitbucket --from-config --from-github --from-gitlab --from-image=
            --from-webhook --from-webhook-allow-env --manual --remove --remove-all
      volumes|volume:
        effect: write
        use: kubectl/change kubectl/files selection
        operands: resource*
        flags:
          text: >-
            --add --claim-class= --claim-mode= --claim-name= --claim-size= --configmap-name= --confirm -c|--containers=
            --default-mode= -m|--mount-path= --name= --overwrite --path= --read-only --remove --secret-name= --source=
            --sub-path= -t|--type=
        when:
          - {no_flag: --add --remove, effect: read}
  config:
    like: kubectl config
    commands:
      new-admin-kubeconfig new-kubelet-bootstrap-kubeconfig: {effect: credentials}
      refresh-ca-bundle: {effect: write, flags: {text: --dry-run}}
  policy:
    commands:
      who-can:
        effect: read
        use: kubectl/output
        operands: text text text
        flags: {text: -A|--all-namespaces --subresource=}
      scc-review: {effect: read, use: kubectl/output kubectl/files, flags: {text: --no-headers -z|--serviceaccount=}}
      scc-subject-review:
        effect: read
        use: kubectl/output kubectl/files
        flags: {text: -u|--user= -g|--groups= --no-headers -z|--serviceaccount=}
      add-role-to-group add-role-to-user remove-role-from-group remove-role-from-user remove-group remove-user:
        effect: write
        use: kubectl/output binding
  image:
    commands:
      info: {effect: network, use: registry, operands: item*, flags: {text: -o|--output= --show-multiarch}}
      append extract mirror: {effect: write, use: registry, flags: {text: --dry-run}}
  registry:
    commands:
      login:
        effect: write
        flags: {text: --auth-basic= --insecure --registry= --skip-check, reveals: -a|--registry-config= --to=}
  adm:
    commands:
      top:
        also: kubectl top
        like: kubectl top
        commands:
          images imagestreams|is: {effect: read}
          persistentvolumeclaims|persistentvolumeclaim|pvc:
            effect: read
            operands: item*
            flags: {text: -A|--all-namespaces}
      node-logs:
        effect: read
        operands: item*
        flags:
          text: >-
            --boot= --case-sensitive -g|--grep= -o|--output= --path= --raw --role= -l|--selector= --since= --tail=
            --unify -u|--unit= --until=
        when:
          - {flag: --path, value: '*..* *%*', adds: opaque, why: may leave the node's log folder}
      upgrade:
        effect: read
        flags:
          text: --include-not-recommended
          writes: >-
            --to= --to-image= --to-latest --to-multi-arch --clear --force --allow-explicit-upgrade
            --allow-not-recommended --allow-upgrade-with-warnings
        when:
          - {flag: --to|--to-image|--to-latest|--to-multi-arch|--clear, effect: write}
        commands:
          status: {effect: read, flags: {text: --details=}}
          recommend: {effect: read, flags: {text: --accept= --quiet --show-outdated-releases --version=}}
          channel rollback: {effect: write}
      policy:
        also: oc policy
        like: oc policy
        commands:
          add-cluster-role-to-group add-cluster-role-to-user: {effect: write, use: kubectl/output binding}
          remove-cluster-role-from-group remove-cluster-role-from-user: {effect: write, use: kubectl/output binding}
          add-scc-to-group add-scc-to-user remove-scc-from-group remove-scc-from-user:
            effect: write
            use: kubectl/output binding
      release:
        commands:
          info:
            effect: read
            use: registry
            operands: connects*
            flags:
              text: >-
                --allow-missing-template-keys --commit-urls --commits --contents --image-for= --include-images
                --pullspecs --size --skip-bug-check --template= --verify
              ref: -o|--output=
              connects: --changes-from=
              runs: --bugs= --changelog= --rpmdb --rpmdb-diff --rpmdb-image=
              writes: --rpmdb-cache=
          extract mirror new: {effect: write, use: registry}
      build-chain: {effect: read, operands: item, flags: {text: --all -o|--output= --reverse --trigger-only}}
      create-bootstrap-project-template: {effect: read, use: kubectl/output, flags: {text: --name=}}
      create-error-template create-login-template create-provider-selection-template: {effect: read}
      wait-for-stable-cluster: {effect: read, flags: {text: --minimum-stable-period= --timeout=}}
      wait-for-node-reboot:
        effect: read
        use: kubectl/files
        operands: resource*
        flags: {text: --all --field-selector= --reboot-number= -l|--selector=}
      certificate: {like: kubectl certificate, also: kubectl certificate}
      cordon: {like: kubectl cordon, also: kubectl cordon}
      uncordon: {like: kubectl uncordon, also: kubectl uncordon}
      drain: {like: kubectl drain, also: kubectl drain}
      taint: {like: kubectl taint, also: kubectl taint}
      inspect:
        effect: write
        operands: resource-data*
        flags: {text: -A|--all-namespaces --dest-dir= --events-file= --since= --since-time=}
      must-gather:
        effect: run
        flags:
          text: >-
            --all-images --dest-dir= --host-network --image= --image-stream= --node-name= --node-selector=
            --run-namespace= --since= --since-time= --source-dir= --timeout= --volume-percentage=
      restart-kubelet:
        effect: write
        use: kubectl/output kubectl/files
        operands: resource*
        flags:
          text: --all --directive= --dry-run --field-selector= --local --parallelism= -l|--selector=
          runs: --command=
      copy-to-node:
        effect: write
        use: kubectl/output kubectl/files
        operands: resource*
        flags: {text: --all --dry-run --field-selector= --local --parallelism= -l|--selector=, ref: --copy=}
      reboot-machine-config-pool:
        effect: write
        use: kubectl/output kubectl/files
        operands: resource*
        flags: {text: --dry-run}
      new-project:
        effect: write
        also: oc new-project
        operands: item
        flags: {text: --admin= --admin-role= --description= --display-name= --node-selector=}
      verify-image-signature:
        effect: write
        flags: {text: --expected-identity= --insecure --public-key= --registry-url= --remove-all --save}
      catalog:
        commands:
          mirror:
            effect: write
            use: registry
            flags:
              text: >-
                --continue-on-error --dry-run --from-dir= --idms-scope= --index-filter-by-os= --manifests-only
                --max-components= --max-idms-size= --path= --to-manifests=
      groups:
        commands:
          add-users new remove-users:
            effect: write
            flags: {text: '--dry-run=? --allow-missing-template-keys -o|--output= --show-managed-fields --template='}
          prune sync: {effect: write, flags: {text: --blacklist= --confirm --sync-config= --whitelist=}}
      migrate:
        commands:
          icsp template-instances: {effect: write}
      node-image:
        commands:
          create monitor: {effect: write, flags: {text: --insecure -a|--registry-config= --skip-verification}}
      ocp-certificates:
        commands:
          monitor-certificates: {effect: read}
          regenerate-leaf regenerate-top-level remove-old-trust:
            effect: write
            use: kubectl/output kubectl/files
            operands: resource*
            flags: {text: --all -A|--all-namespaces --dry-run --field-selector= --local -l|--selector=}
          regenerate-machine-config-server-serving-cert update-ignition-ca-bundle-for-machine-config-server:
            effect: write
      prune:
        commands:
          auth builds deployments groups images: {effect: write, flags: {text: --confirm --keep-younger-than=}}
          renderedmachineconfigs:
            effect: write
            flags: {text: --confirm --count= -p|--pool-name=}
            commands:
              list: {effect: read, flags: {text: --in-use -p|--pool-name=}}
  serviceaccounts|sa:
    commands:
      create-kubeconfig get-token new-token: {effect: credentials}
examples:
  allow:
    - oc get pods -n openshift-etcd -o wide
    - oc get co
    - oc get oauth cluster -o yaml
    - oc describe mcp worker
    - oc logs -f dc/web --version=2
    - oc status --suggest
    - oc project
    - oc projects -q
    - oc whoami --show-server
    - oc rollout status dc/web
    - oc adm top nodes
    - oc adm top pods -A --containers
    - oc adm node-logs worker-1 -u kubelet --tail 100
    - oc adm node-logs --role=master --path=kube-apiserver/audit.log
    - oc adm upgrade
    - oc adm policy who-can delete pods -n shop
    - oc adm release info
    - oc set volume deploy/web
    - oc process -f template.yaml --parameters
    - oc extract cm/cluster-monitoring-config --to=-
    - oc config view
  refuse:
    - oc whoami -t
    - oc project shop
    - oc get secret pull-secret -n openshift-config -o yaml
    - oc get oauthclients
    - oc get useroauthaccesstokens
    - oc extract secret/db --to=-
    - oc get pods --loglevel=8
    - oc rsh web-0 rm --help
    - oc debug node/worker-1
    - oc top pods
    - oc login https://example.com
    - oc adm upgrade --to-latest
    - oc adm upgrade channel stable-4.20
    - oc adm node-logs worker-1 --path=../../../../secrets
    - oc adm release info example.com/release:1
    - oc adm must-gather
    - oc adm inspect ns/shop
    - oc adm drain worker-1
    - oc adm policy add-scc-to-user privileged -z default
    - oc set volume deploy/web --remove --name data
    - oc config new-admin-kubeconfig
    - oc process -f template.yaml --param-file .env
    - oc extract cm/a --to=- --to=.
    - oc extract cm/a
    - oc extract -f secret.yaml --to=-
    - oc get secret db -o name -L tier-v=9
    - oc config view -o jsonpath='{..args}'
