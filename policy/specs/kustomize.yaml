name: kustomize
summary: Builds Kubernetes manifests from layers
source: kustomize 5.8.1 --help
syntax: pflag
env:
  unsafe: KUSTOMIZE_PLUGIN_HOME
local: true
global:
  use: kubectl/help
  flags: {text: --stack-trace}
commands:
  build: {effect: read, walk: follows-links, use: kubectl/kustomize, operands: tree*}
  version: {effect: read, flags: {text: --short -o|--output=}}
  completion: {effect: read, operands: text}
  help: {effect: read, operands: text*}
  cfg:
    commands:
      cat:
        effect: read
        walk: follows-links
        operands: tree*
        flags:
          text: >-
            --annotate --exclude-non-local --format --include-local -R|--recurse-subpackages --strip-comments --style=
            --wrap-kind= --wrap-version=
          file: --function-config=
          writes: --dest=
      count: {effect: read, walk: names, operands: tree*, flags: {text: --kind -R|--recurse-subpackages}}
      grep:
        effect: read
        walk: follows-links
        operands: text tree*
        flags: {text: --annotate --invert-match -R|--recurse-subpackages}
      tree:
        effect: read
        walk: follows-links
        operands: tree*
        flags:
          text: >-
            --all --args --command --env --exclude-non-local --field= --graph-structure= --image --include-local --name
            --ports --replicas --resources
  create|init:
    effect: write
    flags:
      text: --annotations= --autodetect --labels= --nameprefix= --namespace= --namesuffix= --recursive --resources=
  localize: {effect: write, flags: {text: --no-verify --scope=}}
  fn:
    local: false
    commands:
      run:
        effect: run
        flags:
          text: >-
            --as-current-user --dry-run --enable-exec -e|--env= --exec-path= --fn-path= --global-scope --image=
            --include-subpackages --log-steps --mount= --network --results-dir=
  edit:
    commands:
      alpha-list-builtin-plugin: {effect: read}
      add remove set fix: {effect: write}
examples:
  allow:
    - kustomize build overlays/prod
    - kustomize build
    - kustomize version
  refuse:
    - kustomize build . -o out.yaml
    - kustomize build . --enable-alpha-plugins --enable-exec
    - kustomize build . --enable-helm
    - kustomize build . --load-restrictor LoadRestrictionsNone
    - kustomize build github.com/example/app/deploy
    - kustomize build git@example.com:app
    - kustomize cfg cat /home/user/.kube
    - kustomize edit set image web=web:2
