name: gcloud
summary: Manages Google Cloud
source: 'Google Cloud SDK 528.0.0, its command tree'
syntax: exact
needs: network
input: answers
keys: >-
  ~/.config/gcloud $CLOUDSDK_CONFIG $GOOGLE_APPLICATION_CREDENTIALS $CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE
  $CLOUDSDK_AUTH_ACCESS_TOKEN_FILE
caches: '~/.config/gcloud $CLOUDSDK_CONFIG'
secrets:
  - --password=
  - --root-password=
  - --shared-secret=
  - --client-secret=
  - --oauth2-client-secret=
  - --encryption-key=
  - --decryption-keys=
env:
  safe: CLOUDSDK_CORE_PROJECT CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_CORE_ACCOUNT
  uses: CLOUDSDK_* GOOGLE_APPLICATION_CREDENTIALS GCE_METADATA_*
facts:
  profile:
    flag: --project
    variables: CLOUDSDK_CORE_PROJECT
    file: gcloud
    pin: CLOUDSDK_CORE_PROJECT
    # A resource's full name holds its own project, and a bucket's name holds none.
    unknown_with: [--flags-file, --configuration, --organization, --folder, '*projects/*', 'gs://*']
    overridden_by: CLOUDSDK_ACTIVE_CONFIG_NAME
    unknown_in: [billing, config, organizations, projects, resource-manager]
flags: {text: -v|--version}
when:
  - {flag: --version, effect: read}
global:
  flags:
    text: >-
      -h|--help -q|--quiet --project= --billing-project= --account= --configuration= --verbosity= --user-output-enabled
      --no-user-output-enabled --no-log-http --http-timeout=
    # A format's transforms work only on the resource.
    selector: --format= --flatten=
    reveals: --log-http
    connects: --universe-domain=
    opaque: >-
      --flags-file= --impersonate-service-account= --access-token-file= --authorization-token-file=
      --credential-file-override= --authority-selector= --trace-token=
  when:
    - {flag: --help, effect: read}
    - {argument: --*, adds: opaque, why: may be read as a flag}
    - {argument: 'http://* https://* *locations/*[#?%\\]* *regions/*[#?%\\]*', adds: connects, why: may name a host}
groups:
  read:
    flags: {text: --filter= --limit= --page-size= --sort-by= --uri --region= --location= -z|--zone=}
    when:
      - {flag: --region, value: '*[!a-zA-Z0-9_,-]*', adds: connects, why: becomes part of a host name}
      - {flag: --location, value: '*[!a-zA-Z0-9_,-]*', adds: connects, why: becomes part of a host name}
      - {flag: --zone, value: '*[!a-zA-Z0-9_,-]*', adds: connects, why: becomes part of a host name}
  listing:
    flags: {text: --filter= --limit= --page-size= --sort-by= --uri --region= --location=}
    when:
      - {flag: --region, value: '*[!a-zA-Z0-9_,-]*', adds: connects, why: becomes part of a host name}
      - {flag: --location, value: '*[!a-zA-Z0-9_,-]*', adds: connects, why: becomes part of a host name}
  # These resources hold environment variables. The tables of `list` leave them out; other formats may not.
  environment:
    when:
      - flag: --format
        not_value: >-
          value(?*) table(?*) csv(?*) json(?*) yaml(?*) table\[box\](?*) table\[no-heading\](?*) csv\[no-heading\](?*)
        adds: reveals
        why: may print environment variables
        instead: name the fields, as in `--format='table(name,status)'`
      # Each field must start as one of these does: createTime, duration, finishTime, id, images, logUrl, name, state,
      # status, startTime, updateTime, url, metadata.name and metadata.creationTimestamp.
      - flag: --format
        value: >-
          *(*(* *)?* *(*[!a-zA-Z0-9_.,)[:space:]]* *[(,[:space:]][![:space:]cdfilmnsu]* *[(,[:space:]]c[!r]*
          *[(,[:space:]]d[!u]* *[(,[:space:]]f[!i]* *[(,[:space:]]i[!dm]* *[(,[:space:]]l[!o]* *[(,[:space:]]n[!a]*
          *[(,[:space:]]s[!t]* *[(,[:space:]]st[!a]* *[(,[:space:]]u[!pr]* *[(,[:space:]]m[!e]*
          *[(,[:space:]]m???????[!.]* *[(,[:space:]]m????????[!cn]*
        not_value: >-
          value(serviceConfig.uri) value(httpsTrigger.url) value(config.airflowUri) value(config.dagGcsPrefix)
          value(spec.template.spec.serviceAccountName) value(spec.template.spec.containers\[0\].image)
        adds: reveals
        why: may print environment variables
      - {flag: --flatten, adds: reveals, why: may print environment variables}
  default-environment:
    when:
      - no_flag: --format --help
        adds: reveals
        why: prints environment variables
        instead: for its name or state alone, add `--format='value(name)'` or `--format='yaml(status)'`
  # For resources that hold secrets: a format must name its fields, with no transform but `.basename()`, since any other
  # can take the whole resource. The groups that use this one name the fields to avoid, which match in any letter case.
  fields:
    when:
      - flag: --format
        not_value: >-
          value(?*) table(?*) csv(?*) json(?*) yaml(?*) table\[box\](?*) table\[no-heading\](?*) csv\[no-heading\](?*)
        adds: reveals
        why: prints whole resources, with their secrets
        instead: name the fields, as in `--format='json(name,status)'`
      - flag: --format
        value: >-
          *[!]a-zA-Z0-9_.,:=()[:space:][-]* *([!a-zA-Z)]* *,[!a-zA-Z[:space:]]* *[[:space:]][!a-zA-Z]* *(*[!e](*
          *(*[!m]e(* *(*[!a]me(* *[!.]basename(*
        adds: reveals
        why: may print whole resources, with their secrets
      - {flag: --flatten, adds: reveals, why: may print secrets}
  metadata:
    use: fields
    when:
      - flag: --format
        value: '*[mM][eE][tT][aA][dD]* *[pP][rR][oO][pP]* *[sS][eE][tT][uU][pP]*'
        adds: reveals
        why: picks out startup scripts and other metadata
  default-metadata:
    when:
      - no_flag: --format --help
        adds: reveals
        why: prints startup scripts and other metadata
        instead: add `--format='yaml(name,status,machineType,networkInterfaces,disks)'`
  login:
    use: fields
    when:
      - {flag: --format, value: '*[aA][uU][tT][hH][!o]*', adds: reveals, why: picks out the cluster's login}
  default-login:
    when:
      - no_flag: --format --help
        adds: reveals
        why: prints the cluster's login
        instead: add `--format='yaml(name,status,currentMasterVersion,nodePools)'`
  headers:
    use: fields
    when:
      - flag: --format
        value: '*[tT][aA][rR][gG][eE][tT]* *[rR][eE][qQ][uU][eE][sS][tT]* *[cC][hH][eE][cC][kK]*'
        adds: reveals
        why: picks out the headers that are sent
  default-headers:
    when:
      - no_flag: --format --help
        adds: reveals
        why: prints the headers that are sent
        instead: add `--format='yaml(name,state,status,schedule,lastAttemptTime)'`
  activation:
    use: fields
    when:
      - {flag: --format, value: '*[tT][oO][kK][eE][nN]*', adds: reveals, why: picks out the activation token}
  default-activation:
    when:
      - no_flag: --format --help
        adds: reveals
        why: prints the activation token
        instead: add `--format='yaml(name,state,provider,pubsubTopic)'`
  # Masking knows the proxy's password only by its name.
  settings:
    when:
      - flag: --format|--flatten
        value: '*[pP][rR][oO][xX][yY]* *(*(*'
        adds: reveals
        why: may pick out the proxy's password
  artifact-image:
    when:
      - not_operand: '*-docker.pkg.dev/* gcr.io/* us.gcr.io/* eu.gcr.io/* asia.gcr.io/* projects/*'
        adds: connects
        why: names another registry
      - {operand: '*[!a-z0-9_-]*-docker.pkg.dev/*', adds: connects, why: names a host}
  buckets: {when: [{not_operand: 'gs://*', adds: opaque, why: is not a Cloud Storage URL}]}
  properties:
    when:
      - {operand: '*password* *token* *secret* *key* proxy proxy/', adds: reveals, why: may be a stored secret}
  # For writes that take a list, so that a rule for one item grants no other.
  place: {flags: {text: --region= -z|--zone= --location= --global --async}}
commands:
  access-context-manager:
    commands:
      authorized-orgs:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --policy=}}
          create delete update: {effect: write}
      cloud-bindings:
        commands:
          describe list: {effect: read, use: read, flags: {text: --binding= --organization=}}
          create delete update: {effect: write}
      levels:
        commands:
          conditions:
            commands:
              list: {effect: read, use: read, flags: {text: --level= --policy=}}
          describe list: {effect: read, use: read, operands: item*, flags: {text: --level-format= --policy=}}
          create delete replace-all update: {effect: write}
      perimeters:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --policy=}}
          create delete replace-all update: {effect: write}
          dry-run:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --policy=}}
              create delete update: {effect: write}
      policies:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          add-* create delete remove-* set-* update: {effect: write}
      supported-services:
        commands:
          describe list: {effect: read, use: read, operands: item*}
  ai:
    commands:
      custom-jobs:
        commands:
          describe list: {effect: read, use: read environment default-environment, operands: item*}
          stream-logs:
            effect: read
            use: read
            operands: item*
            flags: {text: --allow-multiline-logs --polling-interval= --task-name=}
          cancel create: {effect: write}
      endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --list-model-garden-endpoints-only}}
          create delete deploy-model update: {effect: write}
      hp-tuning-jobs:
        commands:
          describe list: {effect: read, use: read environment default-environment, operands: item*}
          stream-logs:
            effect: read
            use: read
            operands: item*
            flags: {text: --allow-multiline-logs --polling-interval= --task-name=}
          cancel create: {effect: write}
      index-endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete deploy-index update: {effect: write}
      indexes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete remove-* update: {effect: write}
      model-monitoring-jobs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete pause resume update: {effect: write}
      models:
        commands:
          describe list list-version: {effect: read, use: read environment default-environment, operands: item*}
          delete delete-*: {effect: write}
      operations:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --index= --index-endpoint=}}
      persistent-resources:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      tensorboards:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  alloydb:
    commands:
      backups:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      clusters:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create create-* delete import restore update upgrade: {effect: write}
      instances:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --cluster= --view=}}
          create create-* delete failover restart update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --cluster=}}
          cancel delete: {effect: write}
      users:
        commands:
          list: {effect: read, use: read, flags: {text: --cluster=}}
          create delete set-*: {effect: write}
  api-gateway:
    commands:
      api-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --api= --view=}}
          create delete update: {effect: write}
      apis:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create delete remove-* update: {effect: write}
      gateways:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create delete remove-* update: {effect: write}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*}
          cancel: {effect: write}
  app:
    commands:
      describe: {effect: read, use: read}
      create deploy update: {effect: write}
      domain-mappings:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      firewall-rules:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      instances:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -s|--service=}}
          ssh: {effect: run}
          delete disable-debug enable-debug scp: {effect: write}
      logs:
        commands:
          read tail: {effect: read, use: read, flags: {text: --level= --logs= -s|--service=}}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*, flags: {text: --pending}}
      regions:
        commands:
          list: {effect: read, use: read}
      runtimes:
        commands:
          list: {effect: read, use: read, flags: {text: --environment=}}
      services:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete set-* update: {effect: write}
      ssl-certificates:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      versions:
        commands:
          describe:
            effect: read
            use: read environment default-environment
            operands: item*
            flags: {text: -s|--service=}
          list: {effect: read, use: read environment, flags: {text: --hide-no-traffic -s|--service=}}
          delete start stop: {effect: write}
  artifacts:
    commands:
      print-settings: {effect: credentials}
      attachments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --repository= --target=}}
          create delete: {effect: write}
      docker:
        commands:
          images:
            commands:
              describe list list-vulnerabilities:
                effect: read
                use: read artifact-image
                operands: item*
                flags:
                  text: >-
                    --include-tags --metadata-filter= --occurrence-filter= --show-all-metadata --show-build-details
                    --show-deployment --show-image-basis --show-occurrences --show-occurrences-from=
                    --show-package-vulnerability --show-provenance --show-sbom-references
              delete: {effect: write}
          tags:
            commands:
              list: {effect: read, use: read artifact-image, operands: item*}
              add delete: {effect: write}
      files:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --package= --repository= --tag=}}
          delete update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read}
      operations:
        commands:
          describe: {effect: read, use: read, operands: item*}
      packages:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --repository=}}
          delete update: {effect: write}
      repositories:
        commands:
          describe get-iam-policy list list-cleanup-policies: {effect: read, use: read, operands: item*}
          add-* create delete delete-* remove-* set-* update: {effect: write}
      rules:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --repository=}}
          create delete update: {effect: write}
      sbom:
        commands:
          list: {effect: read, use: read, flags: {text: --dependency= --resource= --resource-prefix=}}
      settings:
        commands:
          describe: {effect: read, use: read}
          disable-upgrade-redirection enable-upgrade-redirection: {effect: write}
      tags:
        commands:
          list: {effect: read, use: read, flags: {text: --package= --repository=}}
          create delete update: {effect: write}
      versions:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --package= --repository= --show-package-vulnerability}
          delete update: {effect: write}
      vpcsc-config:
        commands:
          describe: {effect: read, use: read}
      vulnerabilities:
        commands:
          list: {effect: read, use: read, operands: item*, flags: {text: --occurrence-filter=}}
  asset:
    commands:
      ? >-
        analyze-iam-policy analyze-move analyze-org-policies analyze-org-policy-governed-assets
        analyze-org-policy-governed-containers get-effective-iam-policy get-history list search-all-iam-policies
        search-all-resources
      : effect: read
        use: read
        flags:
          text: >-
            --access-time= --analyze-service-account-impersonation --asset-names= --asset-types= --blockers-only=
            --constraint= --content-type= --destination-folder= --destination-organization= --end-time=
            --execution-timeout= --expand-groups --expand-resources --expand-roles --folder= --full-resource-name=
            --identity= --names= --order-by= --organization= --output-group-edges --output-resource-edges --permissions=
            --query= --read-mask= --relationship-types= --roles= --saved-analysis-query= --scope= --show-response
            --snapshot-time= --start-time=
        # A resource's body is what its service's own command is gated for.
        when:
          - flag: --content-type
            value: '*[rR][eE][sS][oO][uU][rR][cC][eE]*'
            adds: reveals
            why: prints whole resources, with their secrets
            instead: '`gcloud asset search-all-resources` shows their names, states and labels'
          - flag: --read-mask
            value: '*\** *[vV][eE][rR][sS][iI][oO][nN][eE][dD]* *[aA][tT][tT][aA][cC][hH][eE][dD]*'
            adds: reveals
            why: prints whole resources, with their secrets
      feeds:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
          create delete update: {effect: write}
      operations:
        commands:
          describe: {effect: read, use: read, operands: item*}
      saved-queries:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
          create delete update: {effect: write}
  auth:
    commands:
      list: {effect: read, use: read, flags: {text: --filter-account=}}
      describe docker-helper git-helper print-access-token print-identity-token print-refresh-token:
        effect: credentials
      activate-refresh-token activate-service-account configure-docker login revoke: {effect: write}
      application-default:
        commands:
          print-access-token: {effect: credentials}
          login revoke set-*: {effect: write}
  batch:
    commands:
      jobs:
        commands:
          describe: {effect: read, use: read environment default-environment, operands: item*}
          list: {effect: read, use: read environment}
          cancel delete: {effect: write}
      tasks:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --job= --task_group=}}
  bigtable:
    commands:
      app-profiles:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
          create delete update: {effect: write}
      authorized-views:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --instance= --table=}}
          add-* create delete remove-* set-* update: {effect: write}
      backups:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --cluster= --instance=}
          add-* create delete remove-* set-* update: {effect: write}
      clusters:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance= --instances=}}
          create delete update: {effect: write}
      hot-tablets:
        commands:
          list: {effect: read, use: read, operands: item*, flags: {text: --end-time= --instance= --start-time=}}
      instances:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create delete remove-* set-* update upgrade: {effect: write}
          tables:
            commands:
              describe get-iam-policy list:
                effect: read
                use: read
                operands: item*
                flags: {text: --instance= --instances= --view=}
              add-* create delete remove-* restore set-* undelete update: {effect: write}
      logical-views:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
          create delete update: {effect: write}
      materialized-views:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
          create delete update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
      tables:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --instance= --instances= --view=}
          add-* create delete remove-* restore set-* undelete update: {effect: write}
  billing:
    commands:
      accounts:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* remove-* set-*: {effect: write}
      budgets:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --billing-account=}}
          create delete update: {effect: write}
      projects:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --billing-account=}}
  builds:
    commands:
      describe: {effect: read, use: read environment default-environment, operands: item*}
      get-default-service-account log: {effect: read, use: read, operands: item*, flags: {text: --stream}}
      list: {effect: read, use: read environment, flags: {text: --ongoing}}
      submit: {effect: run}
      cancel: {effect: write}
      connections:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* delete set-*: {effect: write}
      repositories:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --connection=}}
          create delete: {effect: write}
      triggers:
        commands:
          describe list: {effect: read, use: read environment default-environment, operands: item*}
          delete import: {effect: write}
      worker-pools:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  certificate-manager:
    commands:
      certificates:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      dns-authorizations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      issuance-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      maps:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          entries:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --map=}}
              create delete update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      trust-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete import update: {effect: write}
  components:
    commands:
      list: {effect: read, use: read, flags: {text: --only-local-state --show-hidden --show-platform --show-versions}}
      install remove restore update: {effect: write}
  composer:
    commands:
      environments:
        commands:
          describe: {effect: read, use: read environment default-environment, operands: item*}
          list: {effect: read, use: read environment, flags: {text: --locations=}}
          list-upgrades list-workloads: {effect: read, use: read, operands: item*}
          run: {effect: run}
          create delete restart-web-server update: {effect: write}
          storage:
            commands:
              dags:
                commands:
                  list: {effect: read, use: read, flags: {text: --environment=}}
                  delete import: {effect: write}
              data:
                commands:
                  list: {effect: read, use: read, flags: {text: --environment=}}
                  delete import: {effect: write}
              plugins:
                commands:
                  list: {effect: read, use: read, flags: {text: --environment=}}
                  delete import: {effect: write}
          user-workloads-config-maps:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --environment=}}
              create delete update: {effect: write}
          user-workloads-secrets:
            commands:
              describe list: {effect: credentials}
              create delete update: {effect: write}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*, flags: {text: --locations=}}
          delete: {effect: write}
  compute:
    commands:
      accelerator-types:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      addresses:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create move update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      backend-buckets:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          add-* create delete delete-* remove-* set-* update: {effect: write}
      backend-services:
        commands:
          describe get-health get-iam-policy list list-usable:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= -r|--regexp=}
          add-* create delete delete-* import remove-* set-* update update-*: {effect: write}
      commitments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create create-* update update-*: {effect: write}
      connect-to-serial-port ssh start-iap-tunnel: {effect: run}
      scp: {effect: write}
      reset-windows-password sign-url: {effect: credentials}
      disk-types:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --zones= -r|--regexp=}}
      disks:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --regions= --zones= -r|--regexp=}
          ? >-
            add-* create move remove-* resize set-* start-async-replication stop-async-replication
            stop-group-async-replication update
          : {effect: write}
          delete: {effect: write, use: place, operands: item*}
      external-vpn-gateways:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      firewall-policies:
        commands:
          associations:
            commands:
              list: {effect: read, use: read, flags: {text: --folder= --organization=}}
              create delete: {effect: write}
          describe list list-rules:
            effect: read
            use: read
            operands: item*
            flags: {text: --folder= --organization= -r|--regexp=}
          create delete import-rules move update: {effect: write}
          rules:
            commands:
              describe: {effect: read, use: read, operands: item*, flags: {text: --firewall-policy= --organization=}}
              create delete update: {effect: write}
      firewall-rules:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      forwarding-rules:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create delete import set-* update: {effect: write}
      health-checks:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --protocol= --regions= -r|--regexp=}
          delete: {effect: write}
      http-health-checks:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create delete update: {effect: write}
      https-health-checks:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create delete update: {effect: write}
      images:
        commands:
          describe describe-from-family get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags:
              text: >-
                --no-standard-images --preview-images --show-deprecated --show-preview-images --standard-images
                -r|--regexp=
          add-* create import remove-* set-* update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      instance-groups:
        commands:
          describe get-named-ports list list-instances:
            effect: read
            use: read
            operands: item*
            flags: {text: --only-managed --only-unmanaged --regions= --zones= -r|--regexp=}
          set-*: {effect: write}
          managed:
            commands:
              describe describe-instance get-named-ports list list-errors list-instances wait-until wait-until-stable:
                effect: read
                use: read
                operands: item*
                flags: {text: --instance= --regions= --stable --timeout= --version-target-reached --zones= -r|--regexp=}
              ? >-
                create create-* delete delete-* resize resume-instances set-* start-instances stop-autoscaling
                stop-instances suspend-instances update update-*
              : {effect: write}
              instance-configs:
                commands:
                  list: {effect: read, use: read, operands: item*}
                  create delete update: {effect: write}
              resize-requests:
                commands:
                  describe list: {effect: read, use: read, operands: item*, flags: {text: --resize-request=}}
                  cancel create delete: {effect: write}
          unmanaged:
            commands:
              describe get-named-ports list list-instances:
                effect: read
                use: read
                operands: item*
                flags: {text: --zones= -r|--regexp=}
              add-* create delete remove-* set-*: {effect: write}
      instance-templates:
        commands:
          describe:
            effect: read
            use: read metadata default-metadata
            operands: item*
            flags: {text: --global --regions= -r|--regexp=}
          list: {effect: read, use: read metadata, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          get-iam-policy: {effect: read, use: read, operands: item*}
          add-* create create-* remove-* set-*: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      instances:
        commands:
          describe:
            effect: read
            use: read metadata default-metadata
            operands: item*
            flags: {text: --zones= -r|--regexp=}
          list: {effect: read, use: read metadata, operands: item*, flags: {text: --zones= -r|--regexp=}}
          get-guest-attributes get-iam-policy get-serial-port-output get-shielded-identity tail-serial-port-output:
            effect: read
            use: read
            operands: item*
            flags: {text: --port= --query-path= --start=}
          ? >-
            add-* attach-disk create create-* delete-* detach-disk import move patch-partner-metadata remove-* set-*
            update update-*
          : {effect: write}
          delete reset resume start stop suspend: {effect: write, use: place, operands: item*}
          network-interfaces:
            commands:
              get-effective-firewalls:
                effect: read
                use: read
                operands: item*
                flags: {text: --network-interface= -r|--regexp=}
              add delete update: {effect: write}
          os-inventory:
            commands:
              describe list-instances:
                effect: read
                use: read
                operands: item*
                flags:
                  text: >-
                    --inventory-filter= --kernel-version= --os-shortname= --os-version= --package-name=
                    --package-version=
      instant-snapshots:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= --zones= -r|--regexp=}}
          add-* create delete: {effect: write}
      interconnects:
        commands:
          attachments:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              delete: {effect: write}
              groups:
                commands:
                  describe get-operational-status list: {effect: read, use: read, operands: item*}
                  add-* create delete remove-* update: {effect: write}
          describe get-diagnostics list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          groups:
            commands:
              describe get-operational-status list: {effect: read, use: read, operands: item*}
              add-* create create-* delete remove-* update: {effect: write}
          locations:
            commands:
              describe list: {effect: read, use: read, operands: item*}
          remote-locations:
            commands:
              describe list: {effect: read, use: read, operands: item*}
      machine-images:
        commands:
          describe: {effect: read, use: read metadata default-metadata, operands: item*}
          list: {effect: read, use: read metadata, operands: item*}
          get-iam-policy: {effect: read, use: read, operands: item*}
          add-* create delete import remove-* set-*: {effect: write}
      machine-types:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --zones= -r|--regexp=}}
      network-attachments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      network-edge-security-services:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      network-endpoint-groups:
        commands:
          describe list list-network-endpoints:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= --zones= -r|--regexp=}
          create delete update: {effect: write}
      network-firewall-policies:
        commands:
          describe get-effective-firewalls list:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --network= --regions= -r|--regexp=}
          create delete import-rules update: {effect: write}
          mirroring-rules:
            commands:
              describe:
                effect: read
                use: read
                operands: item*
                flags: {text: --firewall-policy= --global-firewall-policy}
              create delete update: {effect: write}
          rules:
            commands:
              describe:
                effect: read
                use: read
                operands: item*
                flags: {text: --firewall-policy= --firewall-policy-region= --global-firewall-policy}
              create delete update: {effect: write}
      network-profiles:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      networks:
        commands:
          describe get-effective-firewalls list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
          peerings:
            commands:
              list list-routes: {effect: read, use: read, operands: item*, flags: {text: --direction= --network=}}
              create delete update: {effect: write}
          subnets:
            commands:
              describe get-iam-policy list list-usable:
                effect: read
                use: read
                operands: item*
                flags: {text: --network= --regions= -r|--regexp=}
              add-* create remove-* set-* update: {effect: write}
              delete: {effect: write, use: place, operands: item*}
          vpc-access:
            commands:
              connectors:
                commands:
                  describe list: {effect: read, use: read, operands: item*}
                  create delete update: {effect: write}
              locations:
                commands:
                  list: {effect: read, use: read}
              operations:
                commands:
                  describe list: {effect: read, use: read, operands: item*}
      operations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= --zones= -r|--regexp=}
      os-config:
        commands:
          inventories:
            commands:
              describe list:
                effect: read
                use: read
                operands: item*
                flags: {text: --unmodified-api-response= --view=}
          os-policy-assignment-reports:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --assignment-id= --instance=}}
          os-policy-assignments:
            commands:
              describe list list-revisions: {effect: read, use: read, operands: item*}
              create delete update: {effect: write}
              operations:
                commands:
                  describe: {effect: read, use: read, operands: item*, flags: {text: --os-policy-assignment=}}
                  cancel: {effect: write}
          patch-deployments:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              create delete pause resume update: {effect: write}
          patch-jobs:
            commands:
              describe list list-instance-details: {effect: read, use: read, operands: item*}
              cancel: {effect: write}
          policy-orchestrators:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
              create delete update: {effect: write}
          project-feature-settings:
            commands:
              describe: {effect: read, use: read}
              update: {effect: write}
          vulnerability-reports:
            commands:
              describe list: {effect: read, use: read, operands: item*}
      os-login:
        commands:
          describe-profile: {effect: read, use: read}
          remove-*: {effect: write}
          ssh-keys:
            commands:
              describe list: {effect: read, use: read, flags: {text: --key=, file: --key-file=}}
              add remove update: {effect: write}
      packet-mirrorings:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      project-info:
        commands:
          describe: {effect: read, use: read metadata default-metadata}
          add-* remove-* set-* update: {effect: write}
      project-zonal-metadata:
        commands:
          describe: {effect: read, use: read metadata default-metadata}
          add remove: {effect: write}
      public-advertised-prefixes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      public-delegated-prefixes:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global}}
          create delete update: {effect: write}
      regions:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
      reservations:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --zones= -r|--regexp=}}
          add-* create delete remove-* set-* update: {effect: write}
          blocks:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --block-name=}}
          sub-blocks:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --block-name= --sub-block-name=}}
      resource-policies:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --regions= -r|--regexp=}
          create-* delete set-*: {effect: write}
      routers:
        commands:
          ? >-
            describe get-nat-ip-info get-nat-mapping-info get-route-policy get-status list list-bgp-routes
            list-route-policies
          : effect: read
            use: read
            operands: item*
            flags:
              text: >-
                --address-family= --destination-range= --nat-name= --peer= --policy-applied --policy-name= --regions=
                --route-direction= -r|--regexp=
          add-* create delete remove-* update update-*: {effect: write}
          nats:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --router= --router-region=}}
              create delete update: {effect: write}
              rules:
                commands:
                  describe list:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --nat= --router= --router-region=}
                  create delete update: {effect: write}
      routes:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create delete: {effect: write}
      security-policies:
        commands:
          describe list list-preconfigured-expression-sets:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= -r|--regexp=}
          add-* create delete import remove-* update: {effect: write}
          rules:
            commands:
              describe: {effect: read, use: read, operands: item*, flags: {text: --security-policy=}}
              add-* create delete remove-* update: {effect: write}
      service-attachments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      shared-vpc:
        commands:
          associated-projects:
            commands:
              list: {effect: read, use: read, operands: item*}
              add remove: {effect: write}
          get-host-project list-associated-resources: {effect: read, use: read, operands: item*}
          disable enable: {effect: write}
          organizations:
            commands:
              list-host-projects: {effect: read, use: read, operands: item*}
      snapshot-settings:
        commands:
          describe: {effect: read, use: read}
          update: {effect: write}
      snapshots:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          add-* create remove-* set-* update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      sole-tenancy:
        commands:
          node-groups:
            commands:
              describe get-iam-policy list list-nodes:
                effect: read
                use: read
                operands: item*
                flags: {text: --share-settings}
              add-* create delete remove-* set-* update: {effect: write}
          node-templates:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*}
              add-* create delete remove-* set-*: {effect: write}
          node-types:
            commands:
              describe list: {effect: read, use: read, operands: item*}
      ssl-certificates:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create delete: {effect: write}
      ssl-policies:
        commands:
          describe list list-available-features:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= -r|--regexp=}
          create delete import update: {effect: write}
      storage-pool-types:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      storage-pools:
        commands:
          describe get-iam-policy list list-disks: {effect: read, use: read, operands: item*}
          create delete set-* update: {effect: write}
      target-grpc-proxies:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
          create delete import: {effect: write}
      target-http-proxies:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create delete import update: {effect: write}
      target-https-proxies:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create delete import update: {effect: write}
      target-instances:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --zones= -r|--regexp=}}
          create delete update: {effect: write}
      target-pools:
        commands:
          describe get-health list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          add-* create delete remove-* set-* update: {effect: write}
      target-ssl-proxies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      target-tcp-proxies:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global --regions= -r|--regexp=}}
          create delete update: {effect: write}
      target-vpn-gateways:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      tpus:
        commands:
          create delete start stop: {effect: write}
          tpu-vm:
            commands:
              accelerator-types:
                commands:
                  describe list: {effect: read, use: read, operands: item*}
              get-guest-attributes:
                effect: read
                use: read
                operands: item*
                flags: {text: --query-path=}
              describe:
                effect: read
                use: read metadata default-metadata
                operands: item*
                flags: {text: --query-path=}
              list: {effect: read, use: read metadata, operands: item*, flags: {text: --query-path=}}
              ssh: {effect: run}
              attach-disk create delete detach-disk scp start stop update: {effect: write}
              versions:
                commands:
                  describe list: {effect: read, use: read, operands: item*}
          accelerator-types locations versions:
            commands:
              describe list: {effect: read, use: read, operands: item*}
      url-maps:
        commands:
          describe list list-cdn-cache-invalidations:
            effect: read
            use: read
            operands: item*
            flags: {text: --global --regions= -r|--regexp=}
          add-* create delete import remove-* set-*: {effect: write}
      vpn-gateways:
        commands:
          describe get-status list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      vpn-tunnels:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --regions= -r|--regexp=}}
          create delete update: {effect: write}
      zones:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -r|--regexp=}}
  config:
    commands:
      configurations:
        commands:
          describe list: {effect: read, use: read settings, operands: item*, flags: {text: --all}}
          activate create delete: {effect: write}
      get|get-value list: {effect: read, use: read properties settings, operands: item*, flags: {text: --all}}
      set unset: {effect: write}
      config-helper: {effect: credentials}
  container:
    commands:
      binauthz:
        commands:
          attestations:
            commands:
              list: {effect: read, use: read, flags: {text: --artifact-url= --attestor= --attestor-project=}}
              create: {effect: write}
          attestors:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*}
              add-* create delete remove-* set-* update: {effect: write}
          create-*: {effect: write}
          policy:
            commands:
              get-iam-policy: {effect: read, use: read}
              add-* create delete import remove-* set-* update: {effect: write}
      clusters:
        commands:
          get-upgrade-info: {effect: read, use: read, operands: item*}
          describe: {effect: read, use: read login default-login, operands: item*}
          list: {effect: read, use: read login, operands: item*}
          create create-* get-credentials resize update upgrade: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      fleet:
        commands:
          describe list: {effect: read, use: read, flags: {text: --organization=}}
          create delete update: {effect: write}
          memberships:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              create delete get-credentials update: {effect: write}
          mesh:
            commands:
              describe: {effect: read, use: read}
              disable enable update: {effect: write}
          features:
            commands:
              list: {effect: read, use: read, operands: item*}
          scopes:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              create delete update: {effect: write}
              namespaces rbacrolebindings:
                commands:
                  describe list: {effect: read, use: read, operands: item*, flags: {text: --scope=}}
                  create delete update: {effect: write}
      get-server-config: {effect: read, use: read}
      images:
        commands:
          describe:
            effect: read
            when:
              - not_operand: >-
                  gcr.io/* us.gcr.io/* eu.gcr.io/* asia.gcr.io/* us-docker.pkg.dev/* europe-docker.pkg.dev/*
                  asia-docker.pkg.dev/*
                adds: connects
                why: names another registry
            use: read
            operands: item*
          list:
            effect: read
            when:
              - flag: --repository
                not_value: >-
                  gcr.io/* us.gcr.io/* eu.gcr.io/* asia.gcr.io/* us-docker.pkg.dev/* europe-docker.pkg.dev/*
                  asia-docker.pkg.dev/*
                adds: connects
                why: names another registry
            use: read
            flags: {text: --repository=}
          list-tags:
            effect: read
            when:
              - not_operand: >-
                  gcr.io/* us.gcr.io/* eu.gcr.io/* asia.gcr.io/* us-docker.pkg.dev/* europe-docker.pkg.dev/*
                  asia-docker.pkg.dev/*
                adds: connects
                why: names another registry
            use: read
            operands: item*
          add-* delete: {effect: write}
      node-pools:
        commands:
          describe get-upgrade-info list: {effect: read, use: read, operands: item*, flags: {text: --cluster=}}
          create delete rollback update: {effect: write}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*}
          cancel: {effect: write}
      subnets:
        commands:
          list-usable: {effect: read, use: read, flags: {text: --network-project=}}
      hub:
        commands:
          features:
            commands:
              list: {effect: read, use: read, operands: item*}
          memberships:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              delete update: {effect: write}
  dataflow:
    commands:
      jobs:
        commands:
          describe list show:
            effect: read
            use: read
            operands: item*
            flags: {text: --created-after= --created-before= --status= --steps, reveals: --environment --full}
          cancel resume-unsupported-sdk update-*: {effect: write}
      snapshots:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --job-id=}}
          create delete: {effect: write}
  dataproc:
    commands:
      autoscaling-policies:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          delete import set-*: {effect: write}
      batches:
        commands:
          describe list wait: {effect: read, use: read, operands: item*}
          cancel delete: {effect: write}
      clusters:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          create create-* delete enable-personal-auth-session import set-* start stop update: {effect: write}
      jobs:
        commands:
          describe get-iam-policy list wait:
            effect: read
            use: read
            operands: item*
            flags: {text: --cluster= --state-filter=}
          delete set-* update: {effect: write}
      node-groups:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --cluster=}}
          resize: {effect: write}
      operations:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --cluster= --state-filter=}
          cancel delete set-*: {effect: write}
      workflow-templates:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          create delete import remove-* set-*: {effect: write}
  datastore:
    commands:
      import: {effect: write}
      indexes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          cancel delete: {effect: write}
  deploy:
    commands:
      automation-runs:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --delivery-pipeline=}}
          cancel: {effect: write}
      automations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --delivery-pipeline=}}
          delete: {effect: write}
      custom-target-types:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* delete remove-* set-*: {effect: write}
      get-config: {effect: read, use: read}
      delete: {effect: write}
      delivery-pipelines:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* delete remove-* set-*: {effect: write}
      deploy-policies:
        commands:
          describe get-iam-policy: {effect: read, use: read, operands: item*}
          add-* delete remove-* set-*: {effect: write}
      job-runs:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --delivery-pipeline= --release= --rollout=}
      releases:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --delivery-pipeline=}}
          create: {effect: write}
      rollouts:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --delivery-pipeline= --release=}}
          cancel: {effect: write}
      targets:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --delivery-pipeline= --list-all-pipelines --skip-pipeline-lookup}
          add-* delete remove-* rollback set-*: {effect: write}
  deployment-manager:
    commands:
      deployments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --simple-list}}
          cancel-preview create delete stop update: {effect: write}
      manifests:
        commands:
          describe list: {effect: credentials}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*, flags: {text: --simple-list}}
      resources:
        commands:
          list: {effect: read, use: read, flags: {text: --deployment= --simple-list}}
          describe: {effect: credentials}
      types:
        commands:
          list: {effect: read, use: read}
          create delete update: {effect: write}
  dns:
    commands:
      dns-keys:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -z=}}
      managed-zones:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          create delete set-* update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: listing, operands: item*, flags: {text: --zones= -z|--zone=}}
      policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      project-info:
        commands:
          describe: {effect: read, use: read, operands: item*}
      record-sets:
        commands:
          changes:
            commands:
              describe list: {effect: read, use: listing, operands: item*, flags: {text: --sort-order= -z|--zone=}}
          describe list: {effect: read, use: listing, operands: item*, flags: {text: --name= --type= -z|--zone=}}
          create delete import update: {effect: write}
      response-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          rules:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --response-policy=}}
              create delete update: {effect: write}
  endpoints:
    commands:
      configs:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --service=}}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*, flags: {text: --service=}}
      services:
        commands:
          check-iam-policy describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* delete deploy remove-* undelete: {effect: write}
  essential-contacts:
    commands:
      describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
      create delete update: {effect: write}
  eventarc:
    commands:
      audit-logs-provider:
        commands:
          method-names:
            commands:
              list: {effect: read, use: read, flags: {text: --service-name=}}
          service-names:
            commands:
              list: {effect: read, use: read}
      channel-connections:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete publish: {effect: write}
      channels:
        commands:
          describe: {effect: read, use: read activation default-activation, operands: item*}
          list: {effect: read, use: read activation, operands: item*}
          create delete publish update: {effect: write}
      google-channels:
        commands:
          describe: {effect: read, use: read}
          update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read}
      providers:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --name=}}
      triggers:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  filestore:
    commands:
      backups:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      instances:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete restore update: {effect: write}
          snapshots:
            commands:
              describe list:
                effect: read
                use: read
                operands: item*
                flags: {text: --instance= --instance-location= --instance-region=}
              create delete update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          cancel: {effect: write}
      regions:
        commands:
          list: {effect: read, use: read}
      zones:
        commands:
          list: {effect: read, use: read}
  firestore:
    commands:
      backups:
        commands:
          describe list: {effect: read, use: read, flags: {text: --backup=}}
          delete: {effect: write}
          schedules:
            commands:
              describe list: {effect: read, use: read, flags: {text: --backup-schedule= --database=}}
              create delete update: {effect: write}
      databases:
        commands:
          describe list: {effect: read, use: read, flags: {text: --database= --show-deleted}}
          create delete restore update: {effect: write}
      fields:
        commands:
          ttls:
            commands:
              list: {effect: read, use: read, flags: {text: --collection-group= --database=}}
              update: {effect: write}
      import: {effect: write}
      indexes:
        commands:
          composite:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --database=}}
              create delete: {effect: write}
          fields:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --collection-group= --database=}}
              update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --database=}}
          cancel delete: {effect: write}
  functions:
    commands:
      describe: {effect: read, use: read environment default-environment, operands: item*, flags: {text: --gen2 --v2}}
      get-iam-policy: {effect: read, use: read, operands: item*, flags: {text: --gen2}}
      list: {effect: read, use: read environment, flags: {text: --regions= --v2}}
      call: {effect: run}
      add-* delete deploy detach remove-* set-* upgrade: {effect: write}
      event-types:
        commands:
          list: {effect: read, use: read, flags: {text: --gen2}}
      logs:
        commands:
          read:
            effect: read
            use: read
            operands: item*
            flags: {text: --end-time= --execution-id= --gen2 --min-log-level= --start-time=}
      regions:
        commands:
          list: {effect: read, use: read, flags: {text: --gen2}}
      runtimes:
        commands:
          list: {effect: read, use: read}
  iam:
    commands:
      list-grantable-roles list-testable-permissions: {effect: read, use: read, operands: item*}
      oauth-clients:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --show-deleted}}
          create delete undelete update: {effect: write}
          credentials:
            commands:
              create describe list: {effect: credentials}
              delete update: {effect: write}
      policies:
        commands:
          get list: {effect: read, use: read, operands: item*, flags: {text: --attachment-point= --kind= --page_token=}}
          create delete update: {effect: write}
      policy-bindings:
        commands:
          describe list search-target-policy-bindings:
            effect: read
            use: read
            operands: item*
            flags: {text: --folder= --organization= --target=}
          create delete update: {effect: write}
      principal-access-boundary-policies:
        commands:
          describe list search-policy-bindings:
            effect: read
            use: read
            operands: item*
            flags: {text: --organization=}
          create delete update: {effect: write}
      roles:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization= --show-deleted}}
          create delete undelete update: {effect: write}
      service-accounts:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          sign-blob sign-jwt: {effect: credentials}
          add-* create delete disable enable remove-* set-* undelete update: {effect: write}
          keys:
            commands:
              list: {effect: read, use: read, flags: {text: --created-before= --iam-account= --managed-by=}}
              delete disable enable: {effect: write}
              create: {effect: credentials}
      workforce-pools:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --organization= --show-deleted}
          create create-* delete set-* undelete update: {effect: write}
          operations:
            commands:
              describe: {effect: read, use: read, operands: item*, flags: {text: --workforce-pool=}}
          providers:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --show-deleted --workforce-pool=}}
              create-* delete undelete update-*: {effect: write}
              keys:
                commands:
                  describe list:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --provider= --show-deleted --workforce-pool=}
                  create delete undelete: {effect: write}
                  operations:
                    commands:
                      describe:
                        effect: read
                        use: read
                        operands: item*
                        flags: {text: --key= --provider= --workforce-pool=}
              operations:
                commands:
                  describe: {effect: read, use: read, operands: item*, flags: {text: --provider= --workforce-pool=}}
          subjects:
            commands:
              delete undelete: {effect: write}
              operations:
                commands:
                  describe: {effect: read, use: read, operands: item*, flags: {text: --subject= --workforce-pool=}}
      workload-identity-pools:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --show-deleted}}
          add-* create create-* delete remove-* set-* undelete update: {effect: write}
          managed-identities:
            commands:
              describe list list-attestation-rules:
                effect: read
                use: read
                operands: item*
                flags: {text: --container-id-filter= --namespace= --show-deleted --workload-identity-pool=}
              add-* create delete remove-* set-* undelete update: {effect: write}
              operations:
                commands:
                  describe:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --managed-identity= --namespace= --workload-identity-pool=}
          namespaces:
            commands:
              describe list:
                effect: read
                use: read
                operands: item*
                flags: {text: --show-deleted --workload-identity-pool=}
              add-* create delete remove-* set-* undelete update: {effect: write}
              operations:
                commands:
                  describe:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --namespace= --workload-identity-pool=}
          operations:
            commands:
              describe: {effect: read, use: read, operands: item*, flags: {text: --workload-identity-pool=}}
          providers:
            commands:
              describe list:
                effect: read
                use: read
                operands: item*
                flags: {text: --show-deleted --workload-identity-pool=}
              create-* delete undelete update-*: {effect: write}
              keys:
                commands:
                  describe list:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --provider= --show-deleted --workload-identity-pool=}
                  create delete undelete: {effect: write}
                  operations:
                    commands:
                      describe:
                        effect: read
                        use: read
                        operands: item*
                        flags: {text: --key= --provider= --workload-identity-pool=}
              operations:
                commands:
                  describe:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --provider= --workload-identity-pool=}
  iap:
    commands:
      oauth-brands:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create: {effect: write}
      oauth-clients:
        commands:
          create describe list reset-secret: {effect: credentials}
          delete: {effect: write}
      settings:
        commands:
          get: {effect: read, use: read, flags: {text: --folder= --organization= --resource-type= --service=}}
          set: {effect: write}
      tcp:
        commands:
          dest-groups:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --dest-group=}}
              add-* create delete remove-* set-* update: {effect: write}
      web:
        commands:
          get-iam-policy: {effect: read, use: read, flags: {text: --resource-type= --service=}}
          add-* disable enable remove-* set-*: {effect: write}
  identity:
    commands:
      groups:
        commands:
          describe search:
            effect: read
            use: read
            operands: item*
            flags: {text: --customer= --labels= --organization= --page-token= --view=}
          create delete update: {effect: write}
          memberships:
            commands:
              check-transitive-membership describe list search-transitive-groups search-transitive-memberships:
                effect: read
                use: read
                flags: {text: --group-email= --labels= --member-email= --page-token= --view=}
              add delete: {effect: write}
  info version:
    effect: read
    use: settings
    flags: {text: --anonymize --ignore-hidden-property-allowlist, opaque: --run-diagnostics, reveals: --show-log}
  kms:
    commands:
      asymmetric-decrypt decrypt raw-decrypt: {effect: credentials}
      autokey-config:
        commands:
          describe: {effect: read, use: read, flags: {text: --folder=}}
          update: {effect: write}
      ekm-config:
        commands:
          describe get-iam-policy: {effect: read, use: read}
          add-* remove-* set-* update: {effect: write}
      ekm-connections:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create remove-* set-* update: {effect: write}
      import-jobs:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {writes: --attestation-file=, text: --keyring=}
          add-* create remove-* set-*: {effect: write}
      inventory:
        commands:
          get-protected-resources-summary list-keys search-protected-resources:
            effect: read
            use: read
            flags: {text: --keyname= --keyring= --resource-types= --scope=}
      key-handles:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --resource-type=}}
          create: {effect: write}
      keyrings:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create remove-* set-*: {effect: write}
      keys:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --keyring=}}
          add-* create remove-* set-* update: {effect: write}
          versions:
            commands:
              describe get-certificate-chain get-public-key list:
                effect: read
                use: read
                operands: item*
                flags:
                  writes: --attestation-file= --output-file=
                  text: --certificate-chain-type= --key= --keyring= --public-key-format=
              create destroy disable enable import restore update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read}
  logging:
    commands:
      buckets:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --organization=}
          create delete move undelete update: {effect: write}
      links:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --bucket= --folder= --organization=}
          create delete: {effect: write}
      locations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --organization=}
      logs:
        commands:
          list: {effect: read, use: read, flags: {text: --bucket= --view=}}
          delete: {effect: write}
      metrics:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      operations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --operation-filter= --organization=}
          cancel: {effect: write}
      read:
        effect: read
        use: read
        operands: text
        flags:
          text: --billing-account= --bucket= --folder= --freshness= --order= --organization= --resource-names= --view=
      write: {effect: write}
      resource-descriptors:
        commands:
          list: {effect: read, use: read}
      scopes:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
          create delete update: {effect: write}
      settings:
        commands:
          describe: {effect: read, use: read, flags: {text: --billing-account= --folder= --organization=}}
          update: {effect: write}
      sinks:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --organization= --sink-filter=}
          create delete update: {effect: write}
      views:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --bucket= --folder= --organization=}
          add-* create delete remove-* set-* update: {effect: write}
  memcache:
    commands:
      instances:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update upgrade: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete: {effect: write}
      regions:
        commands:
          describe list: {effect: read, use: read, operands: item*}
  memorystore:
    commands:
      backup-collections:
        commands:
          backups:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --backup-collection=}}
              delete: {effect: write}
          describe list: {effect: read, use: read, operands: item*}
      instances:
        commands:
          describe get-certificate-authority list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          cancel delete: {effect: write}
  monitoring:
    commands:
      dashboards:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      snoozes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          cancel create update: {effect: write}
      uptime:
        commands:
          list-ips: {effect: read, use: read, operands: item*}
          describe list-configs: {effect: read, use: read headers default-headers, operands: item*}
          create delete update: {effect: write}
      policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  network-connectivity:
    commands:
      hubs:
        commands:
          describe get-iam-policy list list-spokes query-status:
            effect: read
            use: read
            operands: item*
            flags: {text: --group-by= --spoke-locations= --view=}
          add-* create delete remove-* set-* update: {effect: write}
          groups:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --hub=}}
              add-* remove-* set-* update: {effect: write}
          route-tables:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --hub=}}
              routes:
                commands:
                  describe list:
                    effect: read
                    use: read
                    operands: item*
                    flags: {text: --effective-location= --hub= --route_table=}
      internal-ranges:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      policy-based-routes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      regional-endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      service-connection-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      spokes:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --global}}
          activate create delete update: {effect: write}
  network-management:
    commands:
      connectivity-tests:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      vpc-flow-logs-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  network-security:
    commands:
      address-groups:
        commands:
          describe list list-references: {effect: read, use: read, operands: item*}
          add-* create delete remove-* update: {effect: write}
      authorization-policies:
        commands:
          list: {effect: read, use: read}
          delete import: {effect: write}
      backend-authentication-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete import: {effect: write}
      client-tls-policies:
        commands:
          list: {effect: read, use: read}
          delete import: {effect: write}
      firewall-endpoint-associations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      firewall-endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          create delete update: {effect: write}
      gateway-security-policies:
        commands:
          list: {effect: read, use: read}
          delete import: {effect: write}
          rules:
            commands:
              list: {effect: read, use: read, flags: {text: --gateway-security-policy=}}
              delete import: {effect: write}
      org-address-groups:
        commands:
          describe list list-references: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          add-* create delete remove-* update: {effect: write}
      security-profile-groups:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          create delete update: {effect: write}
      security-profiles:
        commands:
          custom-intercept:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
              create delete update: {effect: write}
          custom-mirroring:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
              create delete update: {effect: write}
          import: {effect: write}
          threat-prevention:
            commands:
              list list-overrides: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
              add-* create delete delete-* update-*: {effect: write}
      server-tls-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      tls-inspection-policies:
        commands:
          list: {effect: read, use: read}
          delete import: {effect: write}
      url-lists:
        commands:
          list: {effect: read, use: read}
          delete import: {effect: write}
  network-services:
    commands:
      endpoint-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      gateways:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      grpc-routes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      http-routes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      meshes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*}
          cancel: {effect: write}
      route-views:
        commands:
          describe list: {effect: read, use: read, flags: {text: --gateway= --mesh= --route-view=}}
      service-bindings:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      service-lb-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete import update: {effect: write}
      tcp-routes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
      tls-routes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          delete import: {effect: write}
  org-policies:
    commands:
      describe describe-custom-constraint list list-custom-constraints:
        effect: read
        use: read
        operands: item*
        flags: {text: --effective --folder= --organization= --show-unset}
      delete delete-* reset set-*: {effect: write}
  organizations:
    commands:
      describe get-iam-policy list: {effect: read, use: read, operands: item*}
      add-* remove-* set-*: {effect: write}
  privateca:
    commands:
      certificates:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --issuer-location= --issuer-pool=}}
          create revoke update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read}
      pools:
        commands:
          describe get-ca-certs get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {writes: --output-file=}
          add-* create delete remove-* set-* update: {effect: write}
      roots:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --pool=}}
          create delete disable enable undelete update: {effect: write}
      subordinates:
        commands:
          describe get-csr list: {effect: read, use: read, operands: item*, flags: {text: --pool=}}
          activate create delete disable enable undelete update: {effect: write}
      templates:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create delete remove-* set-* update: {effect: write}
  projects:
    commands:
      describe get-ancestors get-ancestors-iam-policy get-iam-policy list:
        effect: read
        use: read
        operands: item*
        flags: {text: --include-deny}
      add-* create delete move remove-* set-* undelete update: {effect: write}
  pubsub:
    commands:
      lite-operations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --done= --subscription=}}
      lite-reservations:
        commands:
          describe list list-topics: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      lite-subscriptions:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          ack-up-to create delete update: {effect: write}
      lite-topics:
        commands:
          describe list list-subscriptions: {effect: read, use: read, operands: item*}
          create delete publish update: {effect: write}
      schemas:
        commands:
          describe list list-revisions: {effect: read, use: read, operands: item*, flags: {text: --view=}}
          create delete delete-* rollback: {effect: write}
      snapshots:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      subscriptions:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          ack add-* create pull remove-* set-* update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
      topics:
        commands:
          describe get-iam-policy list list-subscriptions: {effect: read, use: read, operands: item*}
          add-* create detach-subscription publish remove-* set-* update: {effect: write}
          delete: {effect: write, use: place, operands: item*}
  recommender:
    commands:
      insight-type-config:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --billing-account= --organization=}}
          update: {effect: write}
      insights:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --insight-type= --organization=}
      recommendations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --billing-account= --folder= --organization= --recommender=}
      recommender-config:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --billing-account= --organization=}}
          update: {effect: write}
  redis:
    commands:
      clusters:
        commands:
          describe get-cluster-certificate-authority list: {effect: read, use: read, operands: item*}
          add-* create create-* delete detach detach-secondaries remove-* update: {effect: write}
          backup-collections:
            commands:
              describe list: {effect: read, use: read, operands: item*}
          backups:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --backup-collection=}}
              delete: {effect: write}
      instances:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          get-auth-string: {effect: credentials}
          create delete failover import update upgrade: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          cancel: {effect: write}
      regions:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      zones:
        commands:
          list: {effect: read, use: read}
  resource-manager:
    commands:
      folders:
        commands:
          describe get-ancestors-iam-policy get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --folder= --include-deny --organization=}
          add-* create delete move remove-* set-* undelete update: {effect: write}
      org-policies:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --effective --folder= --organization= --show-unset}
          delete disable-enforce enable-enforce set-*: {effect: write}
      tags:
        commands:
          bindings:
            commands:
              list: {effect: read, use: read, flags: {text: --effective --parent=}}
              create delete update: {effect: write}
          holds:
            commands:
              list: {effect: read, use: read, operands: item*, flags: {text: --holder= --origin=}}
              create delete: {effect: write}
          keys:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --parent=}}
              add-* create delete remove-* set-* update: {effect: write}
          values:
            commands:
              describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --parent=}}
              add-* create delete remove-* set-* update: {effect: write}
  run:
    commands:
      deploy: {effect: write}
      domain-mappings:
        commands:
          describe list:
            effect: read
            use: read
            flags: {text: --domain= --namespace= --platform=, runs: --kubeconfig=}
          create delete: {effect: write}
      jobs:
        commands:
          describe: {effect: read, use: read environment default-environment, operands: item*}
          get-iam-policy: {effect: read, use: read, operands: item*}
          list: {effect: read, use: read environment, flags: {text: --namespace=}}
          execute: {effect: run}
          add-* create delete deploy remove-* replace set-* update: {effect: write}
          executions:
            commands:
              describe: {effect: read, use: read environment default-environment, operands: item*}
              list: {effect: read, use: read environment, flags: {text: --job= --namespace=}}
              cancel delete: {effect: write}
              tasks:
                commands:
                  describe: {effect: read, use: read environment default-environment, operands: item*}
                  list:
                    effect: read
                    use: read environment
                    flags:
                      text: >-
                        --abandoned --cancelled --completed --execution= --failed --no-completed --no-started --pending
                        --running --started --succeeded
          logs:
            commands:
              read: {effect: read, use: read, operands: item*, flags: {text: --freshness= --log-filter= --order=}}
      regions:
        commands:
          list: {effect: read, use: read, flags: {text: --platform=}}
      revisions:
        commands:
          describe:
            effect: read
            use: read environment default-environment
            operands: item*
            flags: {runs: --kubeconfig=, text: --namespace= --platform=}
          list:
            effect: read
            use: read environment
            flags: {runs: --kubeconfig=, text: --namespace= --platform= --service=}
          delete: {effect: write}
      services:
        commands:
          describe:
            effect: read
            use: read environment default-environment
            operands: item*
            flags: {runs: --kubeconfig=, text: --namespace= --platform=}
          get-iam-policy: {effect: read, use: read, operands: item*, flags: {runs: --kubeconfig=, text: --platform=}}
          list: {effect: read, use: read environment, flags: {runs: --kubeconfig=, text: --namespace= --platform=}}
          proxy: {effect: run}
          add-* delete remove-* replace set-* update update-*: {effect: write}
          logs:
            commands:
              read:
                effect: read
                use: read
                operands: item*
                flags: {text: --freshness= --log-filter= --order= --platform=, runs: --kubeconfig=}
  scc:
    commands:
      assets:
        commands:
          describe get-parent get-project list list-marks:
            effect: read
            use: read
            operands: item*
            flags:
              text: >-
                --asset= --compare-duration= --field-mask= --order-by= --organization= --page-token= --read-time=
                --resource-name=
          update-*: {effect: write}
      bqexports:
        commands:
          get list: {effect: read, use: read, operands: item*, flags: {text: --api-version= --folder= --organization=}}
          create delete update: {effect: write}
      findings:
        commands:
          list list-marks:
            effect: read
            use: read
            operands: item*
            flags:
              text: >-
                --api-version= --compare-duration= --field-mask= --folder= --order-by= --organization= --page-token=
                --read-time= --source=
          create set-* update update-*: {effect: write}
      muteconfigs:
        commands:
          get list: {effect: read, use: read, operands: item*, flags: {text: --api-version= --folder= --organization=}}
          create delete update: {effect: write}
      notifications:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --api-version= --folder= --organization=}
          create delete update: {effect: write}
      operations:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
      sources:
        commands:
          describe: {effect: read, use: read, operands: item*, flags: {text: --source= --source-display-name=}}
      postures:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization= --revision-id=}}
          create delete update: {effect: write}
      posture-deployments:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          create delete update: {effect: write}
      posture-templates:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization= --revision-id=}}
  scheduler:
    commands:
      jobs:
        commands:
          describe: {effect: read, use: read headers default-headers, operands: item*}
          list: {effect: read, use: read headers, operands: item*}
          delete pause resume: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
  secrets:
    commands:
      describe get-iam-policy list: {effect: read, use: read, operands: item*}
      add-* create delete remove-* set-* update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      replication:
        commands:
          get: {effect: read, use: read, operands: item*}
          set update: {effect: write}
      versions:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --secret=}}
          access: {effect: credentials}
          add destroy disable enable: {effect: write}
  service-directory:
    commands:
      endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --namespace= --service=}}
          create delete update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      namespaces:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create delete remove-* set-* update: {effect: write}
      services:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --namespace=}}
          add-* create delete remove-* set-* update: {effect: write}
  services:
    commands:
      api-keys:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --show-deleted}}
          create get-key-string: {effect: credentials}
          delete undelete update: {effect: write}
      list: {effect: read, use: read, flags: {text: --available --enabled}}
      disable enable: {effect: write, use: place, operands: item*}
      operations:
        commands:
          describe wait: {effect: read, use: read, operands: item*, flags: {text: --full=}}
      peered-dns-domains:
        commands:
          list: {effect: read, use: read, flags: {text: --network= --service=}}
          create delete: {effect: write}
      vpc-peerings:
        commands:
          get-vpc-service-controls list: {effect: read, use: read, flags: {text: --network= --service=}}
          delete disable-vpc-service-controls enable-vpc-service-controls update: {effect: write}
          operations:
            commands:
              describe wait: {effect: read, use: read, flags: {text: --name=}}
  source:
    commands:
      project-configs:
        commands:
          describe: {effect: read, use: read}
          update: {effect: write}
      repos:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          create delete set-* update: {effect: write}
  spanner:
    commands:
      backup-schedules:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --database= --instance=}
          add-* create delete remove-* set-* update: {effect: write}
      backups:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {text: --database= --instance=}
          add-* create delete remove-* set-* update-*: {effect: write}
      databases:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
          add-* create delete import remove-* restore set-* update: {effect: write}
          ddl:
            commands:
              describe:
                effect: read
                use: read
                operands: item*
                flags: {text: --include-proto-descriptors --instance=}
              update: {effect: write}
          roles:
            commands:
              list: {effect: read, use: read, flags: {text: --database= --instance=}}
          sessions:
            commands:
              list: {effect: read, use: read, flags: {text: --database= --instance= --server-filter=}}
              delete: {effect: write}
          splits:
            commands:
              list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
              add: {effect: write}
      instance-configs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      instance-partitions:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --instance=}}
          create delete update: {effect: write}
      instances:
        commands:
          describe get-iam-policy get-locations list:
            effect: read
            use: read
            operands: item*
            flags: {text: --verbose}
          add-* create delete move remove-* set-* update: {effect: write}
      operations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --backup= --database= --instance= --instance-config= --instance-partition= --type=}
          cancel: {effect: write}
      samples:
        commands:
          list: {effect: read, use: read}
  sql:
    commands:
      backups:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -i|--instance=}}
          create delete patch restore: {effect: write}
      generate-login-token: {effect: credentials}
      connect: {effect: run}
      databases:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -i|--instance=}}
          create delete patch: {effect: write}
      flags:
        commands:
          list: {effect: read, use: read, flags: {text: --database-version=}}
      instances:
        commands:
          describe get-latest-recovery-time list:
            effect: read
            use: read
            operands: item*
            flags:
              text: >-
                --show-edition --show-sql-network-architecture --show-transactional-log-storage-state
                --source-instance-deletion-time=
          create delete failover import patch reset-replica-size reset-ssl-config restart restore-backup:
            effect: write
      operations:
        commands:
          describe list wait: {effect: read, use: read, operands: item*, flags: {text: --timeout= -i|--instance=}}
          cancel: {effect: write}
      ssl:
        commands:
          client-certs:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: -i|--instance=}}
              delete: {effect: write}
              create: {effect: credentials}
          server-ca-certs:
            commands:
              list: {effect: read, use: read, flags: {text: -i|--instance=}}
              create rollback: {effect: write}
          server-certs:
            commands:
              list: {effect: read, use: read, flags: {text: -i|--instance=}}
              create rollback: {effect: write}
      ssl-certs:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: -i|--instance=}}
          delete: {effect: write}
          create: {effect: credentials}
      tiers:
        commands:
          list: {effect: read, use: read, flags: {text: --show-edition}}
      users:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --host= -i|--instance=}}
          create delete set-*: {effect: write}
  storage:
    commands:
      batch-operations:
        commands:
          jobs:
            commands:
              describe list: {effect: read, use: read, operands: item*}
              cancel create delete: {effect: write}
      buckets:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {opaque: --additional-headers=, text: --raw}
          add-* remove-* set-* update: {effect: write}
          delete: {effect: write, also: gsutil rb, operands: item*}
          create: {effect: write, also: gsutil mb}
          add-iam-policy-binding remove-iam-policy-binding: {effect: write}
          set-iam-policy: {effect: write, also: gsutil iam set}
          anywhere-caches:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --raw}}
              create disable pause resume update: {effect: write}
          notifications:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --human-readable}}
              create delete: {effect: write}
      cat:
        effect: read
        also: gsutil cat
        use: read buckets
        operands: ref*
        flags: {opaque: --additional-headers= --decryption-keys= --encryption-key=, text: -d|--display-url -r|--range=}
      du:
        effect: read
        also: gsutil du
        use: read buckets
        operands: item*
        flags:
          opaque: --additional-headers=
          text: >-
            -0|--zero-terminator -X|--exclude-name-pattern-file= -a|--all-versions -c|--total -e|--exclude-name-pattern=
            -r|--readable-sizes -s|--summarize
      ls:
        effect: read
        also: gsutil ls
        use: read buckets
        operands: item*
        flags:
          opaque: --additional-headers= --decryption-keys= --encryption-key= -I|--read-paths-from-stdin
          text: >-
            --exhaustive --fetch-encrypted-object-hashes --next-page-token= --readable-sizes --soft-deleted -L|--full
            -R|-r|--recursive -a|--all-versions -b|--buckets -e|--etag -j|--json -l|--long
      sign-url: {effect: credentials, also: gsutil signurl}
      rsync:
        effect: write
        also: gsutil rsync
        operands: tree* item
        flags: {text: --delete-unmatched-destination-objects}
        when:
          - {flag: --delete-unmatched-destination-objects, also: gcloud storage rm}
      mv:
        effect: write
        also: gsutil mv
        operands: tree* item
        when:
          - {operand: gs://*, also: gcloud storage rm}
      cp: {effect: write, also: gsutil cp, operands: tree* item}
      delete restore: {effect: write}
      rm:
        effect: write
        also: gsutil rm
        operands: item*
        flags: {text: -R|-r|--recursive -a|--all-versions -c|--continue-on-error}
      folders:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {opaque: --additional-headers=, text: --raw}}
          create delete: {effect: write}
      hmac:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: -a|--all -l|--long -u|--service-account=}
          delete update: {effect: write}
          create: {effect: credentials}
      insights:
        commands:
          inventory-reports:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --source=}}
              create delete update: {effect: write}
              details:
                commands:
                  describe list: {effect: read, use: read, operands: item*, flags: {text: --report-config=}}
      managed-folders:
        commands:
          describe get-iam-policy list:
            effect: read
            use: read
            operands: item*
            flags: {opaque: --additional-headers=, text: --raw}
          add-* create delete remove-* set-*: {effect: write}
      objects:
        commands:
          describe list:
            effect: read
            use: read buckets
            operands: item*
            flags:
              opaque: --additional-headers= --decryption-keys= --encryption-key=
              text: --exhaustive --fetch-encrypted-object-hashes --next-page-token= --raw --soft-deleted --stat
          add-* remove-* set-* update: {effect: write}
      operations:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --server-filter=}}
          cancel: {effect: write}
  tasks:
    commands:
      describe list:
        effect: read
        use: read
        operands: item*
        flags: {text: --queue= --response-view=}
        when:
          - flag: --response-view
            not_value: basic BASIC
            adds: reveals
            why: prints the headers and body that are sent
      cancel-lease create-* delete: {effect: write}
      cmek-config:
        commands:
          describe: {effect: read, use: read}
          update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      queues:
        commands:
          describe get-iam-policy list: {effect: read, use: read, operands: item*}
          add-* create create-* delete pause purge remove-* resume set-* update update-*: {effect: write}
  transfer:
    commands:
      agent-pools:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --names=}}
          create delete update: {effect: write}
      jobs:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --expand-table --job-names= --job-statuses=}
          create delete update: {effect: write}
      operations:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --expand-table --job-names= --operation-names= --operation-statuses=}
          cancel pause resume: {effect: write}
  workbench:
    commands:
      instances:
        commands:
          get-config get-iam-policy: {effect: read, use: read, operands: item*}
          describe: {effect: read, use: read metadata default-metadata, operands: item*}
          list: {effect: read, use: read metadata, operands: item*}
          add-* create delete remove-* reset resize-disk restore rollback set-* start stop update upgrade:
            effect: write
  workflows:
    commands:
      describe:
        effect: read
        use: read environment default-environment
        operands: item*
        flags: {text: --revision-id=}
      list: {effect: read, use: read environment}
      delete deploy: {effect: write}
      executions:
        commands:
          describe describe-last list wait wait-last:
            effect: read
            use: read
            operands: item*
            flags: {text: --workflow=}
          cancel: {effect: write}
  help: {effect: read, operands: text*}
  topic cheat-sheet: {effect: read, operands: text}
  init: {effect: write}
  access-approval:
    commands:
      requests:
        commands:
          list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization= --state=}}
  active-directory:
    commands:
      domains peerings:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  apphub:
    commands:
      applications:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          services workloads:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --application=}}
              create delete update: {effect: write}
      discovered-services discovered-workloads locations service-projects:
        commands:
          describe list: {effect: read, use: read, operands: item*}
  assured:
    commands:
      workloads:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --organization=}}
          create delete update: {effect: write}
          violations:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --organization= --workload=}}
  backup-dr:
    commands:
      backup-plan-associations backup-plans:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      backup-vaults:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      locations:
        commands:
          list: {effect: read, use: read, operands: item*}
  data-catalog:
    commands:
      entry-groups:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      tag-templates:
        commands:
          describe: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      taxonomies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          policy-tags:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --taxonomy=}}
  database-migration:
    commands:
      migration-jobs:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      private-connections:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
  dataplex:
    commands:
      lakes entry-groups entry-types aspect-types:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      zones assets:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --lake=}}
          create delete update: {effect: write}
  datastream:
    commands:
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      private-connections:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
      routes:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --private-connection=}}
          create delete: {effect: write}
      streams:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  healthcare:
    commands:
      datasets:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      dicom-stores fhir-stores hl7v2-stores:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --dataset=}}
          create delete update: {effect: write}
  ids:
    commands:
      endpoints:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  managed-kafka:
    commands:
      acls topics:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --cluster=}}
          create delete update: {effect: write}
      clusters:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      consumer-groups:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --cluster=}}
          delete update: {effect: write}
  metastore:
    commands:
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
  netapp:
    commands:
      backup-policies backup-vaults storage-pools:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      locations:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      volumes:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          snapshots:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --volume=}}
              create delete update: {effect: write}
  pam:
    commands:
      entitlements:
        commands:
          describe list: {effect: read, use: read, operands: item*, flags: {text: --folder= --organization=}}
          create delete update: {effect: write}
      grants:
        commands:
          describe list:
            effect: read
            use: read
            operands: item*
            flags: {text: --entitlement= --folder= --organization=}
          create: {effect: write}
  parametermanager:
    commands:
      parameters:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
  vmware:
    commands:
      locations:
        commands:
          list: {effect: read, use: read, operands: item*}
      networks network-policies:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
      node-types:
        commands:
          describe list: {effect: read, use: read, operands: item*}
      private-clouds:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete update: {effect: write}
          clusters:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --private-cloud=}}
              create delete update: {effect: write}
          subnets:
            commands:
              describe list: {effect: read, use: read, operands: item*, flags: {text: --private-cloud=}}
              update: {effect: write}
  workstations:
    commands:
      clusters:
        commands:
          describe list: {effect: read, use: read, operands: item*}
          create delete: {effect: write}
  alpha beta preview:
    like: gcloud
    also: gcloud
    global:
      when:
        - {flag: --quiet, adds: opaque, why: says yes to installing this track if it is missing}
    commands:
      alpha beta preview: {}
examples:
  allow:
    - gcloud --version
    - gcloud auth list
    - gcloud config list
    - gcloud config get-value project
    - gcloud projects get-iam-policy shop --format=json
    - 'gcloud --project shop compute instances list --filter=''status=RUNNING'' --zones europe-west1-b'
    - gcloud compute instances get-serial-port-output web-1 --zone=europe-west1-b --port 1
    - gcloud compute instances delete --help
    - gcloud compute backend-services get-health api --global
    - gcloud beta compute instances list
    - 'gcloud container images list-tags gcr.io/shop/api --limit 5'
    - 'gcloud logging read ''severity>=ERROR'' --limit 20 --freshness=1h'
    - gcloud dns record-sets list -z main
    - gcloud run services list --platform managed
    - 'gcloud run services describe api --region us-central1 --format=''value(status.url)'''
    - gcloud sql instances list
    - gcloud secrets versions list db
    - 'gcloud storage ls -l gs://logs/'
    - gcloud artifacts docker images list us-central1-docker.pkg.dev/shop/apps
    - gcloud compute instances describe web-1 --format='yaml(name,status,machineType,networkInterfaces,disks)'
    - gcloud compute instances describe web-1 --format='value(networkInterfaces[0].accessConfigs[0].natIP)'
    - gcloud compute instances list --format='table[no-heading](name, zone.basename(), status:label=STATE)'
    - gcloud compute instances describe --help
    - gcloud container clusters list
    - gcloud container clusters describe prod --format='json(status,masterAuthorizedNetworksConfig)'
    - gcloud scheduler jobs list --location europe-west1
    - gcloud tasks describe t1 --queue mail
    - gcloud asset search-all-resources --scope projects/shop
    - gcloud config list --format='value(core.project)'
    - gcloud config configurations describe default
    - gcloud info
    - gcloud compute instances list --quiet
    - gcloud alpha kms keyrings list --location global
    - gcloud run services list --format='table(metadata.name, status.url)'
    - gcloud builds list --format='table(id,status,createTime)'
    - gcloud alpha monitoring policies list
    - gcloud managed-kafka clusters list --location us-central1
  refuse:
    - gcloud compute instances delete list
    - gcloud compute instances delete web-1 -- --help
    - gcloud compute instances delete web-1 --format --help
    - gcloud compute ssh web-1 --command --help
    - gcloud beta compute instances delete web-1
    - gcloud compute instances list --log-http
    - gcloud compute instances list --flags-file=f.yaml
    - gcloud compute instances list --filter --flags-file=f.yaml
    - 'gcloud compute instances list --impersonate-service-account=a@b.iam.gserviceaccount.com'
    - 'gcloud compute instances describe web-1 --format=''value(metadata.items)'''
    - gcloud auth print-access-token
    - gcloud config config-helper
    - 'gcloud config get proxy/password'
    - gcloud config set project other
    - gcloud secrets versions access latest --secret db
    - gcloud container clusters get-credentials prod
    - 'gcloud container images list --repository example.com/x'
    - 'gcloud run services list --region example.com/'
    - gcloud run services list --format=json
    - gcloud run services describe api
    - gcloud functions describe f
    - gcloud redis instances get-auth-string cache
    - gcloud kms keys versions get-public-key 1 --output-file key.pem
    - 'gcloud storage cat /etc/shadow'
    - gcloud info --show-log
    - gcloud artifacts docker images describe example.com/a-docker.pkg.dev/b/c/d
    - gcloud artifacts docker tags list example.com/a
    - gcloud storage cat gs://infra/prod.tfstate
    - gcloud container clusters describe prod --format='value(masterAuth.clientKey)'
    - gcloud logging read 'severity>=ERROR' --format='value(jsonPayload.password)'
    - gcloud compute instances describe web-1 --zone europe-west1-b
    - gcloud compute instances list --format=json
    - gcloud compute instances list --format='json()'
    - gcloud compute instances list --format='value(.)'
    - gcloud compute instances list --format='value(name,list())'
    - gcloud compute instances list --format='value(METADATA)'
    - gcloud compute instances list --format='table(name) yaml'
    - gcloud compute instance-templates list --format='json(properties)'
    - gcloud compute project-info describe
    - gcloud container clusters describe prod --region europe-west1
    - gcloud container clusters list --format='value(master_auth)'
    - gcloud scheduler jobs describe nightly
    - gcloud scheduler jobs list --format='value(httpTarget)'
    - gcloud tasks describe t1 --queue mail --response-view=full
    - gcloud eventarc channels describe partner
    - gcloud builds triggers list
    - gcloud asset list --project shop --content-type=resource
    - gcloud asset search-all-resources --read-mask='*'
    - gcloud config list --format='value(proxy.password.encode(base64))'
    - yes | gcloud run services list
    - gcloud sql instances list <<< y
    - gcloud beta compute instances list --quiet
    - gcloud -q alpha projects list
    - CLOUDSDK_CORE_DISABLE_PROMPTS=1 gcloud preview compute instances list
    - gcloud builds list --format='table(id,steps)'
    - gcloud builds list --format='table(id, substitutions)'
    - gcloud builds list --format='json()'
    - gcloud builds list --format='table(id) yaml'
    - gcloud run services list --format='table(name,spec)'
    - gcloud run services list --format='yaml(metadata)'
    - gcloud run services list --format='yaml(metadata.annotations)'
    - gcloud functions list --format='value(name,environmentVariables)'
    - gcloud composer environments list --format='yaml(config)'
