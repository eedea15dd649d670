name: terraform
summary: Plans and applies infrastructure changes
source: Terraform 1.11.4 -help
syntax: go ordered
needs: network signals scratch
# State may live in any cloud's storage.
keys: >-
  ~/.terraformrc ~/.terraform.d ~/.aws ~/.azure ~/.config/gcloud $TF_CLI_CONFIG_FILE $AWS_CONFIG_FILE
  $AWS_SHARED_CREDENTIALS_FILE $AWS_WEB_IDENTITY_TOKEN_FILE $GOOGLE_APPLICATION_CREDENTIALS
  $AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE ~/.aliyun ~/.kube ~/.oci
env:
  safe: TF_IN_AUTOMATION TF_INPUT CHECKPOINT_DISABLE AWS_PROFILE AWS_REGION
  # Reading a workspace that does not exist creates it.
  uses: >-
    TF_WORKSPACE TF_CLI_CONFIG_FILE TF_DATA_DIR TF_TOKEN_* TF_CLOUD_* TF_HTTP_* AWS_* ARM_* GOOGLE_* CONSUL_HTTP_*
    PG_CONN_STR
  unsafe: TF_CLI_ARGS* TF_LOG* TF_TEMP_LOG_PATH TF_REATTACH_PROVIDERS TF_PLUGIN_CACHE_DIR
local: true
flags:
  chdir: -chdir=?
  text: -version|-v
when:
  - {flag: -version, no_operand: '*', effect: read}
  - {operand: query stacks, local: false}
global:
  flags: {text: -help|-h}
  when:
    - {flag: -help, no_operand: '*', effect: read, walk: names}
groups:
  change:
    flags:
      text: >-
        -auto-approve -backup= -compact-warnings -input -json -lock -lock-timeout= -no-color -parallelism= -refresh
        -replace= -state= -state-out= -target= -var= -var-file=
commands:
  version: {effect: read, flags: {text: -json}}
  modules: {effect: read, flags: {text: -json}}
  metadata:
    commands:
      functions: {effect: read, needs: '', flags: {text: -json}}
  output:
    effect: read
    local: false
    operands: reveals  # Only the plain listing hides sensitive values.
    flags: {text: -no-color, reveals: -json -raw, file: -state=}
  fmt:
    effect: write
    needs: ''
    walk: skips-hidden follows-links
    operands: tree*
    flags: {text: -check -diff -no-color -recursive -list -write}
    when:
      - {flag: -check, effect: read}
      - {no_flag: -diff, walk: names}
  providers:
    effect: read
    local: false
    commands:
      schema: {effect: run}
      lock mirror: {effect: write}
  state:
    local: false
    commands:
      list: {effect: read, operands: item*, flags: {text: -id=, file: -state=}}
      show: {effect: run}
      pull: {effect: credentials}
      mv push replace-provider: {effect: write}
      rm:
        effect: write
        operands: item*
        flags: {text: -backup= -dry-run -ignore-remote-version -lock -lock-timeout= -state=}
  workspace|env:
    local: false
    commands:
      list: {effect: read}
      show: {effect: read, needs: keys}
      new delete: {effect: write}
      select:
        effect: write
        flags: {text: -or-create}
        when:
          - {flag: -or-create, also: terraform workspace new}
  # These start the provider programs in the working folder, and plan runs data sources too.
  validate: {effect: run}
  plan graph test: {effect: run, local: false}
  show:
    effect: run
    local: false
    operands: file
    flags: {text: -json -no-color}
    when:
      - {flag: -json, effect: credentials}  # Sensitive values are printed as they are.
  console: {effect: credentials}
  get: {effect: write}
  init:
    effect: write
    flags: {text: -backend=?}
    when:
      - {no_flag: -backend, local: false}
      - {flag: -backend, not_value: 'false', local: false}
  import: {effect: run, local: false}
  taint untaint force-unlock login logout: {effect: write, local: false}
  apply:
    effect: run
    local: false
    use: change
    flags: {text: -destroy -refresh-only}
    when:
      - {flag: -destroy, also: terraform destroy}
      - {operand: -destroy* --destroy*, also: terraform destroy}
      - {flag: -refresh-only, also: terraform refresh}
  destroy: {effect: run, local: false, also: terraform apply -destroy, use: change}
  refresh: {effect: run, local: false, also: terraform apply -refresh-only, use: change}
examples:
  allow:
    - terraform version
    - terraform -version
    - terraform -chdir=infra state list module.db
    - terraform workspace show
    - terraform output
    - terraform providers
    - terraform fmt -check -recursive
    - terraform fmt -check -diff -write=false
    - terraform plan -help
    - terraform state rm --help
  refuse:
    - terraform apply -help=false
    - terraform apply -var -help
    - terraform apply -- -help
    - terraform plan
    - terraform fmt
    - terraform fmt -check=false
    - terraform fmt -check -check=false
    - terraform fmt main.tf -check
    - terraform output db_password
    - terraform output -json
    - terraform state pull
    - terraform state rm list
    - terraform providers lock
    - TF_WORKSPACE=typo terraform state list
