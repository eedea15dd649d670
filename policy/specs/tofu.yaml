name: tofu
summary: Plans and applies infrastructure changes, as Terraform does
source: OpenTofu 1.11.5 -help
like: terraform
also: terraform
keys: ~/.tofurc ~/.config/opentofu
env: {unsafe: TF_ENCRYPTION}
groups:
  # A rule such as `tofu plan` is about the working directory.
  here:
    when:
      - {flag: -chdir, adds: opaque, why: works on another configuration}
commands:
  # Whatever opens the state first runs the command of any `key_provider "external"` in the working folder's files.
  output:
    effect: run
    local: false
    use: here
    operands: reveals
    flags: {text: -no-color, reveals: -json -raw -show-sensitive, file: -state=}
  providers:
    effect: run
    local: false
    global: {use: here}
    commands:
      schema: {effect: run}
      lock mirror: {effect: write}
  state:
    like: terraform state
    global: {use: here}
    commands:
      list: {effect: run, operands: item*, flags: {text: -id=, file: -state=}}
      show: {effect: run, flags: {reveals: -show-sensitive, file: -state=}}
  workspace|env:
    like: terraform workspace
    global: {use: here}
    commands:
      list: {effect: run}
  modules: {}
  validate: {effect: run, use: here}
  graph test: {effect: run, local: false, use: here}
  plan: {effect: run, local: false, use: here, flags: {reveals: -show-sensitive}}
  show: {like: terraform show, use: here, flags: {reveals: -show-sensitive}}
  console: {effect: credentials, use: here}
  get: {effect: write, use: here}
  init: {like: terraform init, effect: run, use: here}
  import taint untaint force-unlock: {effect: run, local: false, use: here}
  apply:
    like: terraform apply
    use: here
    flags: {reveals: -show-sensitive}
    when:
      - {flag: -destroy, also: tofu destroy}
      - {operand: -destroy* --destroy*, also: tofu destroy}
      - {flag: -refresh-only, also: tofu refresh}
  destroy: {effect: run, local: false, also: tofu apply -destroy, use: terraform/change here}
  refresh: {effect: run, local: false, also: tofu apply -refresh-only, use: terraform/change here}
examples:
  allow:
    - tofu version
    - tofu -version
    - tofu plan -help
    - tofu workspace show
    - tofu -chdir=infra fmt -check -recursive
  refuse:
    - tofu plan
    - tofu apply -auto-approve
    - tofu fmt
    - tofu state list
    - tofu state ls
    - tofu state pull
    - tofu output
    - tofu providers
    - tofu workspace list
