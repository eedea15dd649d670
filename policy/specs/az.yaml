name: az
summary: Manages Microsoft Azure
source: 'azure-cli 2.91.0, its command table; for extensions, their source'
syntax: exact ignore-case
needs: network
input: answers
keys: '~/.azure $AZURE_CONFIG_DIR'
caches: '~/.azure $AZURE_CONFIG_DIR ~/.azure-devops'
secrets:
  - --password=
  - login -p=
  - acr login -p=
  - --admin-password=
  - --client-secret=
  - --federated-token=
  - --account-key=
  - --sas-token=
  - --connection-string=
  - --registry-password=
  - --shared-key=
  - --secrets=
  - keyvault secret set --value=
env:
  safe: AZURE_DEFAULTS_GROUP AZURE_DEFAULTS_LOCATION AZURE_CORE_OUTPUT AZURE_CORE_ONLY_SHOW_ERRORS AZURE_CORE_NO_COLOR
  uses: >-
    AZURE_CONFIG_DIR AZURE_CLOUD_NAME AZURE_CORE_COLLECT_TELEMETRY AZURE_STORAGE_* IDENTITY_ENDPOINT IDENTITY_HEADER
    MSI_ENDPOINT MSI_SECRET REQUESTS_CA_BUNDLE AZURE_DEVOPS_EXT_PAT
  # With no terminal, az would install a missing extension without asking.
  sets: AZURE_EXTENSION_USE_DYNAMIC_INSTALL=no
  unsafe: AZURE_EXTENSION_* AZURE_LOGGING_* AZURE_CLI_DISABLE_CONNECTION_VERIFICATION
facts:
  profile:
    flag: --subscription
    file: azure
    unknown_with: [--ids, '*/[sS]ubscriptions/*', '@*', '*=@*']
    unknown_in: [account, ad, login, rest]
flags: {text: --version}
when:
  - {flag: --version, effect: read}
global:
  flags: {text: -h|--help, reveals: --debug}
  when:
    - {flag: --help, effect: read}
    - {argument: '@* *=@*', adds: opaque, why: 'is replaced by a file''s content before the flags are read'}
    - {argument: '--* -[a-zA-Z]*', adds: opaque, why: may be read as a flag}
    - {argument: '[hH][tT][tT][pP]://* [hH][tT][tT][pP][sS]://*', adds: connects, why: may name a host}
groups:
  read:
    flags:
      text: >-
        -o|--output|--out= --subscription= --verbose --only-show-errors -g|--resource-group= --ids=+ --max-items=
        --next-token=
      selector: --query=
  wait: {flags: {text: --timeout= --interval= --created --updated --deleted --exists --custom=}}
  devops: {flags: {text: -p|--project=, connects: --organization|--org=}}
  kusto:
    when:
      - flag: --analytics-query
        value: '*externaldata* *external_data* *evaluate* *cluster(* *adx(*'
        adds: connects
        why: may reach another server
  storage:
    flags:
      text: --account-name=
      connects: --connection-string= --blob-endpoint= --file-endpoint= --queue-endpoint= --table-endpoint= --blob-url=
      opaque: --account-key= --sas-token=
    when:
      - {flag: --account-name, value: '*[!a-zA-Z0-9_]*', adds: connects, why: becomes part of a host name}
  names:
    when:
      - flag: --query
        not_value: >-
          id name location tags provisioningState properties.provisioningState properties.runningStatus
          properties.latestRevisionName properties.configuration.ingress.fqdn instanceView.state enabled profiles
          connectionStatus circuitProvisioningState serviceProviderProvisioningState state \[\].id \[\].name
          \[\].provisioningState \[\].connectionStatus \[\].state \[\*\].id \[\*\].name \[\].\[name,provisioningState\]
        adds: reveals
        why: may print environment variables or keys
  # These resources hold environment variables, shared keys or signed URLs, which their tables leave out.
  nested:
    use: names
    when:
      - no_flag: --output --query --help
        adds: reveals
        why: prints environment variables or keys
        instead: add `-o table`
      - flag: --output
        not_value: table
        no_flag: --query
        adds: reveals
        why: prints environment variables or keys
        instead: use `-o table`
  # These hold a key at the top level, where a table shows it too.
  keyed:
    use: names
    when:
      - no_flag: --query --help
        adds: reveals
        why: prints a shared key
        instead: add `--query provisioningState` to `show`, or `--query '[].[name,provisioningState]'` to `list`
commands:
  config:
    commands:
      get:
        effect: credentials  # storage keys can be kept here
        use: read
        operands: text
        flags: {text: --local}
        when:
          - {operand: core core.* defaults defaults.* cloud cloud.* extension extension.*, effect: read}
      set unset: {effect: write}
  acr:
    commands:
      check-name list show show-usage show-endpoints: {effect: read, use: read, flags: {text: --dnl-scope= -n|--name=}}
      build run check-health: {effect: run}
      create delete update: {effect: write}
      login: {effect: write, flags: {reveals: -t|--expose-token}}
      credential:
        commands:
          renew show: {effect: credentials}
      repository:
        commands:
          list show-tags show-manifests show list-deleted:
            effect: read
            use: read
            flags: {text: --detail --orderby= --repository= --top= -n|--name= -t|--image=}
            when:
              - {flag: --name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          update delete: {effect: write}
      manifest:
        commands:
          show list list-referrers show-metadata list-metadata list-deleted list-deleted-tags:
            effect: read
            use: read
            flags: {text: --artifact-type= --orderby= --raw --recursive --top= -n|--name= -r|--registry=}
            when:
              - {flag: --registry, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          delete: {effect: write}
          metadata:
            commands:
              show list:
                effect: read
                use: read
                flags: {text: --orderby= --top= -n|--name= -r|--registry=}
                when:
                  - {flag: --registry, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              update: {effect: write}
      cache:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          create delete update: {effect: write}
      credential-set:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          create delete update: {effect: write}
      webhook:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          get-config: {effect: credentials}
          create delete update: {effect: write}
      replication:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          create delete update: {effect: write}
      task:
        commands:
          show: {effect: read, use: read, flags: {reveals: --with-secure-properties, text: -n|--name= -r|--registry=}}
          list list-runs show-run logs:
            effect: read
            use: read
            flags: {text: --no-format --run-id= --run-status= --top= -n|--name= -r|--registry= -t|--image=}
          create delete update: {effect: write}
          timer:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
              update: {effect: write}
      config:
        commands:
          content-trust:
            commands:
              show: {effect: read, use: read, flags: {text: -r|-n|--registry|--name=}}
              update: {effect: write}
          retention:
            commands:
              show: {effect: read, use: read, flags: {text: -r|--registry=}}
              update: {effect: write}
          soft-delete:
            commands:
              show: {effect: read, use: read, flags: {text: -r|--registry=}}
              update: {effect: write}
          authentication-as-arm:
            commands:
              show: {effect: read, use: read, flags: {text: -r|-n|--registry|--name=}}
              update: {effect: write}
      network-rule:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name=}}
      scope-map:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          create delete update: {effect: write}
      token:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry=}}
          delete update: {effect: write}
          create: {effect: credentials}
          credential:
            commands:
              generate: {effect: credentials}
      agentpool:
        commands:
          list show: {effect: read, use: read, flags: {text: --queue-count -n|--name= -r|--registry=}}
          create update delete: {effect: write}
      private-endpoint-connection:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -r|--registry-name=}}
          delete: {effect: write}
      connected-registry:
        commands:
          list-client-tokens: {effect: credentials}
      identity encryption:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
      private-link-resource:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name=}}
  aks:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
      safeguards:
        commands:
          list show: {effect: read, use: read, flags: {text: -c|--cluster|--managed-cluster= -n|--name=}}
          create delete update: {effect: write}
      get-upgrades show list get-versions: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
      check-acr: {effect: run}
      create update upgrade scale delete stop start: {effect: write}
      get-credentials: {effect: write, flags: {reveals: -f|--file=}}
      machine:
        commands:
          list show: {effect: read, use: read, flags: {text: --cluster-name= --machine-name= --nodepool-name=}}
      maintenanceconfiguration:
        commands:
          list show: {effect: read, use: read, flags: {text: --cluster-name= -n|--name=}}
          update delete: {effect: write}
      namespace:
        commands:
          show list: {effect: read, use: read, flags: {text: --cluster-name= -n|--name=}}
          update delete: {effect: write}
          get-credentials: {effect: write, flags: {reveals: -f|--file=}}
      nodepool:
        commands:
          wait: {effect: read, use: read wait, flags: {text: --cluster-name= -n|--nodepool-name|--name=}}
          get-upgrades show list: {effect: read, use: read, flags: {text: --cluster-name= -n|--nodepool-name|--name=}}
          update upgrade scale delete stop start: {effect: write}
          snapshot:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
      command:
        commands:
          invoke: {effect: run}
      snapshot:
        also: az aks nodepool snapshot
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete: {effect: write}
      trustedaccess:
        commands:
          role:
            commands:
              list: {effect: read, use: read, flags: {text: -l|--location=}}
          rolebinding:
            commands:
              list show: {effect: read, use: read, flags: {text: --cluster-name= -n|--name=}}
              create update delete: {effect: write}
      identity-binding:
        commands:
          show list: {effect: read, use: read, flags: {text: --cluster-name= -n|--name=}}
          create delete: {effect: write}
      mesh:
        commands:
          get-revisions get-upgrades: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
      approuting:
        commands:
          update: {effect: write}
          zone:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              delete update: {effect: write}
  advisor:
    commands:
      recommendation:
        commands:
          list: {effect: read, use: read, flags: {text: -c|--category=, writes: -r|--refresh}}
      configuration:
        commands:
          list show: {effect: read, use: read}
          update: {effect: write}
  apim:
    commands:
      show list: {effect: read, use: read, flags: {text: -n|--name=}}
      create delete update: {effect: write}
      api:
        commands:
          list: {effect: read, use: read, flags: {text: --filter-display-name= --skip= --top= -n|--service-name=}}
          create delete update: {effect: write}
          show: {effect: read, use: read, flags: {text: --service-name= --api-id=}}
          operation:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--service-name= --api-id=}}
              show: {effect: read, use: read, flags: {text: -n|--service-name= --api-id= --operation-id=}}
              create update delete: {effect: write}
          release:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--service-name= --api-id=}}
              show: {effect: read, use: read, flags: {text: -n|--service-name= --api-id= --release-id=}}
              create update delete: {effect: write}
          revision:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--service-name= --api-id=}}
              create: {effect: write}
          versionset:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--service-name=}}
              show: {effect: read, use: read, flags: {text: -n|--service-name= --version-set-id=}}
              create update delete: {effect: write}
      product:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--service-name=}}
          show: {effect: read, use: read, flags: {text: -n|--service-name= --product-id=}}
          create update delete: {effect: write}
          api:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--service-name= --product-id=}}
              delete: {effect: write}
      deletedservice:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -l|--location= -n|--service-name=}}
  appconfig:
    commands:
      list list-deleted show show-deleted: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
      create delete update purge: {effect: write}
      replica:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name= -s|--store-name=}}
          create delete: {effect: write}
      credential:
        commands:
          list regenerate: {effect: credentials}
      revision:
        commands:
          list: {effect: credentials}
      kv:
        commands:
          show list: {effect: credentials}
  appservice:
    commands:
      plan:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete update: {effect: write}
      list-locations:
        effect: read
        use: read
        flags: {text: --hyperv-workers-enabled --linux-workers-enabled --managed-instance-enabled --sku=}
      vnet-integration:
        commands:
          list: {effect: read, use: read, flags: {text: --plan=}}
      ase:
        commands:
          list list-addresses list-plans show: {effect: read, use: read, flags: {text: -n|--name=}}
          create update delete upgrade: {effect: write}
      domain:
        commands:
          show-terms: {effect: read, use: read, flags: {text: -n|--hostname=}}
          create: {effect: write}
  webapp:
    commands:
      list show list-instances list-runtimes:
        effect: read
        use: read
        flags: {text: --os|--os-type= --runtime= --show-details --support= -n|--name= -s|--slot=}
      ssh exec: {effect: run}
      create delete stop start restart deploy update: {effect: write}
      sitecontainers:
        commands:
          show list: {effect: credentials}
      traffic-routing:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          set: {effect: write}
      cors:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      config:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
          set: {effect: write}
          appsettings:
            commands:
              list: {effect: credentials}
          connection-string:
            commands:
              list: {effect: credentials}
          storage-account:
            commands:
              list: {effect: credentials}
          hostname:
            commands:
              list get-external-ip: {effect: read, use: read, flags: {text: --webapp-name= -s|--slot=}}
              delete: {effect: write}
          container:
            commands:
              show: {effect: credentials}
          ssl:
            commands:
              list show: {effect: read, use: read, flags: {text: --certificate-name= -n|--name=}}
              upload delete create: {effect: write}
          backup:
            commands:
              list show: {effect: credentials}
          snapshot:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
          access-restriction:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
              set: {effect: write}
      deployment:
        commands:
          source:
            commands:
              show: {effect: credentials}
          slot:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              delete swap create: {effect: write}
          list-publishing-profiles list-publishing-credentials: {effect: credentials}
          user:
            commands:
              show: {effect: credentials}
          container:
            commands:
              show-cd-url: {effect: credentials}
      log:
        commands:
          tail: {effect: read, use: read, flags: {text: --provider= -n|--name= -s|--slot=}}
          show: {effect: credentials}
          download: {effect: write}
          deployment:
            commands:
              show list: {effect: read, use: read, flags: {text: --deployment-id= -n|--name= -s|--slot=}}
          startup:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --instance= --outcome= -f|--filename= -n|--name= -s|--slot=}
      auth:
        commands:
          show: {effect: credentials}
      deleted:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      hybrid-connection:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      vnet-integration:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      identity:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
  functionapp:
    commands:
      log:
        commands:
          deployment:
            commands:
              show list: {effect: read, use: read, flags: {text: --deployment-id= -n|--name= -s|--slot=}}
      deployment:
        commands:
          source:
            commands:
              show: {effect: credentials}
          user:
            commands:
              show: {effect: credentials}
          list-publishing-profiles list-publishing-credentials: {effect: credentials}
          container:
            commands:
              show-cd-url: {effect: credentials}
          slot:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              delete swap create: {effect: write}
      hybrid-connection:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      vnet-integration:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      list-runtimes list-flexconsumption-runtimes list show list-consumption-locations list-flexconsumption-locations:
        effect: read
        use: read
        flags:
          text: --os|--os-type= --runtime= -l|--location= -n|--name= -s|--slot=
          ref: --show-details=+ --zone-redundant=+
      create delete stop start restart deploy update: {effect: write}
      config:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
          set: {effect: write}
          appsettings:
            commands:
              list: {effect: credentials}
          hostname:
            commands:
              list get-external-ip: {effect: read, use: read, flags: {text: --webapp-name= -n|--name= -s|--slot=}}
              delete: {effect: write}
          ssl:
            commands:
              list show: {effect: read, use: read, flags: {text: --certificate-name= -n|--name=}}
              upload delete create: {effect: write}
          container:
            commands:
              show: {effect: credentials}
          access-restriction:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
              set: {effect: write}
      runtime:
        commands:
          config:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
      scale:
        commands:
          config:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
      update-strategy:
        commands:
          config:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
      cors:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
      plan:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create update delete: {effect: write}
      keys:
        commands:
          list set: {effect: credentials}
      function:
        commands:
          show list: {effect: read, use: read, flags: {text: --function-name= -n|--name=}}
          delete: {effect: write}
          keys:
            commands:
              list set: {effect: credentials}
      identity:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name= -s|--slot=}}
  staticwebapp:
    commands:
      list show: {effect: read, use: read, flags: {text: -n|--name=}}
      create delete update: {effect: write}
      environment:
        commands:
          list show: {effect: read, use: read, flags: {text: --environment-name= -n|--name=}}
          delete: {effect: write}
      hostname:
        commands:
          list show: {effect: read, use: read, flags: {text: --hostname= -n|--name=}}
          set delete: {effect: write}
      appsettings:
        commands:
          list: {effect: credentials}
      users:
        commands:
          list: {effect: read, use: read, flags: {text: --authentication-provider= -n|--name=}}
          update: {effect: write}
      secrets:
        commands:
          list: {effect: credentials}
      functions:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
      backends:
        commands:
          show: {effect: read, use: read, flags: {text: --environment-name= -n|--name=}}
      enterprise-edge:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
  logicapp:
    commands:
      list show: {effect: read, use: read, flags: {text: -n|--name=}}
      delete stop start restart update create scale: {effect: write}
      config:
        commands:
          appsettings:
            commands:
              list: {effect: credentials}
  backup:
    commands:
      vault:
        commands:
          show list list-soft-deleted-containers:
            effect: read
            use: read
            flags: {text: --backup-management-type= -n|--name=}
          create update delete: {effect: write}
          backup-properties:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
          resource-guard-mapping:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update delete: {effect: write}
      deleted-vault:
        commands:
          list list-containers:
            effect: read
            use: read
            flags: {text: --ids|--deleted-vault-id= -l|--location= -n|--name=}
      container:
        commands:
          show list:
            effect: read
            use: read
            flags: {text: --backup-management-type= --use-secondary-region -n|--name= -v|--vault-name=}
      policy:
        commands:
          show list list-associated-items:
            effect: read
            use: read
            flags:
              text: >-
                --backup-management-type= --move-to-archive-tier= --policy-sub-type= --workload-type= -n|--name=
                -v|--vault-name=
          set delete create: {effect: write}
      item:
        commands:
          show list:
            effect: read
            use: read
            flags:
              text: >-
                --backup-management-type= --use-secondary-region --workload-type= -c|--container-name= -n|--name=
                -v|--vault-name=
      protectable-item:
        commands:
          show list:
            effect: read
            use: read
            flags:
              text: >-
                --backup-management-type= --protectable-item-type= --server-name= --workload-type= -c|--container-name=
                -n|--name= -v|--vault-name=
      job:
        commands:
          list show:
            effect: read
            use: read
            flags:
              text: >-
                --backup-management-type= --end-date= --operation= --start-date= --status= --use-secondary-region
                -n|--name= -v|--vault-name=
          stop: {effect: write}
      recoverypoint:
        commands:
          show list show-log-chain:
            effect: read
            use: read
            flags:
              text: >-
                --backup-management-type= --end-date= --recommended-for-archive --start-date= --target-tier= --tier=
                --use-secondary-region --workload-type= -c|--container-name= -i|--item-name= -n|--name= -v|--vault-name=
              ref: --is-ready-for-move=+
  billing:
    commands:
      invoice:
        commands:
          list:
            effect: read
            use: read
            flags: {text: --account-name= --period-end-date= --period-start-date= --profile-name=}
          download: {effect: write}
          show: {effect: read, use: read, flags: {text: -n|--name= --account-name= --by-subscription}}
      account:
        commands:
          list: {effect: read, use: read, flags: {text: --expand=}}
          update: {effect: write}
          show: {effect: read, use: read, flags: {text: -n|--name= --expand=}}
      profile:
        commands:
          list: {effect: read, use: read, flags: {text: --account-name= --expand=}}
          show: {effect: read, use: read, flags: {text: --account-name= -n|--name= --expand=}}
          create update: {effect: write}
      period:
        commands:
          list: {effect: read, use: read, flags: {text: --filter= --skiptoken= --top=}}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
      subscription:
        commands:
          list:
            effect: read
            use: read
            flags: {text: --account-name= --profile-name= --invoice-section-name= --customer-name=}
          show: {effect: read, use: read, flags: {text: --account-name=}}
          update: {effect: write}
  cloud:
    commands:
      list show list-profiles: {effect: read, use: read, flags: {text: --show-all -n|--name=}}
      set update: {effect: write}
  cognitiveservices:
    commands:
      account:
        commands:
          show list show-deleted list-deleted list-skus list-models list-usage list-kinds:
            effect: read
            use: read
            flags: {text: --kind= -l|--location= -n|--name=}
          create delete update purge: {effect: write}
          keys:
            commands:
              list regenerate: {effect: credentials}
          network-rule:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
          deployment:
            commands:
              show list: {effect: read, use: read, flags: {text: --deployment-name= -n|--name=}}
              create delete: {effect: write}
          commitment-plan:
            commands:
              show list: {effect: read, use: read, flags: {text: --commitment-plan-name= -n|--name=}}
              create delete: {effect: write}
      list: {effect: read, use: read}
      commitment-tier:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location=}}
      model:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location=}}
      usage:
        commands:
          list: {effect: read, use: read, flags: {text: --filter= -l|--location=}}
  consumption:
    commands:
      marketplace:
        commands:
          list:
            effect: read
            use: read
            flags: {text: -e|--end-date= -p|--billing-period-name= -s|--start-date= -t|--top=}
      usage:
        commands:
          list:
            effect: read
            use: read
            flags:
              ref: -a|--include-additional-properties=+ -m|--include-meter-details=+
              text: -e|--end-date= -p|--billing-period-name= -s|--start-date= -t|--top=
      pricesheet:
        commands:
          show: {effect: read, use: read, flags: {text: --include-meter-details= -p|--billing-period-name=}}
      budget:
        commands:
          list show: {effect: read, use: read, flags: {text: --budget-name=}}
          show-with-rg: {effect: read, use: read, flags: {text: -n|--name|--budget-name=}}
          create delete update: {effect: write}
      reservation:
        commands:
          detail:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --reservation-id= --reservation-order-id= -e|--end-date= -s|--start-date=}
          summary:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --grain= --reservation-id= --reservation-order-id= -e|--end-date= -s|--start-date=}
  container:
    commands:
      list show: {effect: read, use: read nested, flags: {text: -n|--name=}}
      logs: {effect: read, use: read, flags: {text: --container-name= --follow -n|--name=}}
      exec: {effect: run}
      create delete restart stop start: {effect: write}
      container-group-profile:
        commands:
          list show list-revisions show-revision: {effect: read, use: read nested, flags: {text: -n|--name= -r=}}
          create delete: {effect: write}
  containerapp:
    commands:
      show: {effect: read, use: read nested, flags: {reveals: --show-secrets, text: -n|--name=}}
      list: {effect: read, use: read nested, flags: {text: --environment=}}
      show-custom-domain-verification-id list-usages: {effect: read, use: read, flags: {text: -l|--location=}}
      exec: {effect: run}
      create update delete: {effect: write}
      replica:
        commands:
          show list: {effect: read, use: read, flags: {text: --replica= --revision= -n|--name=}}
      logs:
        commands:
          show:
            effect: read
            use: read
            flags: {text: --container= --format= --replica= --revision= --tail= -n|--name= -t|--type=, ref: --follow=+}
      env:
        commands:
          logs:
            commands:
              show: {effect: read, use: read, flags: {ref: --follow=+, text: --tail= -n|--name=}}
          show list list-usages: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete update: {effect: write}
          dapr-component:
            commands:
              list show: {effect: credentials}
          certificate:
            commands:
              list:
                effect: read
                use: read
                flags:
                  text: >-
                    -c|--certificate= -l|--location= -m|--managed-certificates-only -n|--name=
                    -p|--private-key-certificates-only -t|--thumbprint=
              create upload delete: {effect: write}
          storage:
            commands:
              show list: {effect: read, use: read, flags: {text: --storage-name= -n|--name=}}
              set: {effect: write}
          workload-profile:
            commands:
              list-supported list show:
                effect: read
                use: read
                flags: {text: -l|--location= -n|--name= -w|--workload-profile-name=}
              update delete: {effect: write}
          http-route-config:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -r|--http-route-config-name=}}
              create update delete: {effect: write}
          premium-ingress:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update: {effect: write}
      job:
        commands:
          show list: {effect: read, use: read nested, flags: {text: -n|--name=}}
          create delete update start stop: {effect: write}
          execution:
            commands:
              list show: {effect: read, use: read nested, flags: {text: --job-execution-name= -n|--name=}}
          secret:
            commands:
              list show: {effect: credentials}
          registry:
            commands:
              show list: {effect: read, use: read, flags: {text: --server= -n|--name=}}
              set: {effect: write}
          identity:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
      revision:
        commands:
          list show: {effect: read, use: read nested, flags: {text: --all --revision= -n|--name=}}
          restart: {effect: write}
      ingress:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          update: {effect: write}
          traffic:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
          sticky-sessions:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
          access-restriction:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              set: {effect: write}
          cors:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update: {effect: write}
      registry:
        commands:
          show list: {effect: read, use: read, flags: {text: --server= -n|--name=}}
          set: {effect: write}
      secret:
        commands:
          list show: {effect: credentials}
      hostname:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
          delete: {effect: write}
      identity:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
  cosmosdb:
    commands:
      show list: {effect: read, use: read, flags: {text: -n|--name=}}
      list-keys list-read-only-keys list-connection-strings: {effect: credentials, also: az cosmosdb keys list}
      delete create update: {effect: write}
      private-endpoint-connection:
        commands:
          show: {effect: read, use: read, flags: {text: --id= -a|--account-name= -n|--name=}}
          delete: {effect: write}
      sql:
        commands:
          database:
            commands:
              exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
              create delete: {effect: write}
              throughput:
                commands:
                  show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
          container:
            commands:
              exists list show:
                effect: read
                use: read
                flags: {text: -a|--account-name= -d|--database-name= -n|--name=}
              create update delete: {effect: write}
              throughput:
                commands:
                  show: {effect: read, use: read, flags: {text: -a|--account-name= -d|--database-name= -n|--name=}}
          stored-procedure:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: -a|--account-name= -c|--container-name= -d|--database-name= -n|--name=}
              create update delete: {effect: write}
          trigger:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: -a|--account-name= -c|--container-name= -d|--database-name= -n|--name=}
              create update delete: {effect: write}
          user-defined-function:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: -a|--account-name= -c|--container-name= -d|--database-name= -n|--name=}
              create update delete: {effect: write}
          role:
            commands:
              definition:
                commands:
                  exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -i|--id=}}
              assignment:
                commands:
                  exists list show:
                    effect: read
                    use: read
                    flags: {text: -a|--account-name= -i|--role-assignment-id=}
      mongodb:
        commands:
          database:
            commands:
              exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
              create delete: {effect: write}
              throughput:
                commands:
                  show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
          collection:
            commands:
              exists list show:
                effect: read
                use: read
                flags: {text: -a|--account-name= -d|--database-name= -n|--name=}
              create update delete: {effect: write}
              throughput:
                commands:
                  show: {effect: read, use: read, flags: {text: -a|--account-name= -d|--database-name= -n|--name=}}
          role:
            commands:
              definition:
                commands:
                  exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -i|--id=}}
          user:
            commands:
              definition:
                commands:
                  exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -i|--id=}}
      table:
        commands:
          exists list show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
          create delete: {effect: write}
          throughput:
            commands:
              show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
              update: {effect: write}
      network-rule:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name=}}
      keys:
        commands:
          list regenerate: {effect: credentials}
      locations:
        commands:
          show list: {effect: read, use: read, flags: {text: -l|--location=}}
      service:
        commands:
          list show: {effect: read, use: read, flags: {text: -a|--account-name= -g|--resource-group-name= -n|--name=}}
          create update delete: {effect: write}
      cassandra:
        commands:
          keyspace:
            commands:
              list: {effect: read, use: read, flags: {text: -a|--account-name=}}
              show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
              create delete: {effect: write}
          table:
            commands:
              list: {effect: read, use: read, flags: {text: -a|--account-name= -k|--keyspace-name=}}
              show: {effect: read, use: read, flags: {text: -a|--account-name= -k|--keyspace-name= -n|--name=}}
              create update delete: {effect: write}
      gremlin:
        commands:
          database:
            commands:
              list: {effect: read, use: read, flags: {text: -a|--account-name=}}
              show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name=}}
              create delete: {effect: write}
          graph:
            commands:
              list: {effect: read, use: read, flags: {text: -a|--account-name= -d|--database-name=}}
              show: {effect: read, use: read, flags: {text: -a|--account-name= -d|--database-name= -n|--name=}}
              create update delete: {effect: write}
      identity:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
      restorable-database-account:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location= -n|--account-name=}}
          show: {effect: read, use: read, flags: {text: -l|--location= -i|--instance-id=}}
      private-link-resource:
        commands:
          list: {effect: read, use: read, flags: {text: -a|--account-name=}}
  eventgrid:
    commands:
      topic:
        commands:
          show list: {effect: read, use: read, flags: {text: --odata-query= -n|--name=}}
          delete create update: {effect: write}
          key:
            commands:
              list: {effect: credentials}
          event-subscription:
            commands:
              show:
                effect: read
                use: read
                flags:
                  reveals: >-
                    --include-full-endpoint-url|--full-ed-url=+
                    --include-static-delivery-attribute-secret|--include-attrib-secret=+
                  text: --topic-name= -n|--name=
              list: {effect: read, use: read, flags: {text: --odata-query= --topic-name=}}
              delete create update: {effect: write}
      extension-topic:
        commands:
          show: {effect: read, use: read, flags: {text: --scope=}}
      domain:
        commands:
          topic:
            commands:
              show list: {effect: read, use: read, flags: {text: --domain-name= --odata-query= -n|--name=}}
              delete create: {effect: write}
              event-subscription:
                commands:
                  show:
                    effect: read
                    use: read
                    flags:
                      text: --domain-name= --domain-topic-name= -n|--name=
                      reveals: >-
                        --include-full-endpoint-url|--full-ed-url=+
                        --include-static-delivery-attribute-secret|--include-attrib-secret=+
                  list: {effect: read, use: read, flags: {text: --domain-name= --domain-topic-name= --odata-query=}}
          show list: {effect: read, use: read, flags: {text: --odata-query= -n|--name=}}
          create delete update: {effect: write}
          key:
            commands:
              list: {effect: credentials}
          event-subscription:
            commands:
              show:
                effect: read
                use: read
                flags:
                  text: --domain-name= -n|--name=
                  reveals: >-
                    --include-full-endpoint-url|--full-ed-url=+
                    --include-static-delivery-attribute-secret|--include-attrib-secret=+
              list: {effect: read, use: read, flags: {text: --domain-name= --odata-query=}}
              delete create update: {effect: write}
      system-topic:
        commands:
          show list: {effect: read, use: read, flags: {text: --odata-query= -n|--name=}}
          delete create update: {effect: write}
          event-subscription:
            commands:
              show:
                effect: read
                use: read
                flags:
                  reveals: >-
                    --include-full-endpoint-url=+ --include-static-delivery-attribute-secret|--include-attrib-secret=+
                  text: --system-topic-name= -n|--name=
              list: {effect: read, use: read, flags: {text: --odata-query= --system-topic-name=}}
              delete create update: {effect: write}
      partner:
        commands:
          namespace:
            commands:
              key:
                commands:
                  list: {effect: credentials}
      event-subscription:
        commands:
          show:
            effect: read
            use: read
            flags:
              reveals: >-
                --include-full-endpoint-url=+ --include-static-delivery-attribute-secret|--include-attrib-secret=+
              text: --source-resource-id= -n|--name=
          list:
            effect: read
            use: read
            flags: {text: --odata-query= --source-resource-id= --topic-type-name= -l|--location=}
          create delete update: {effect: write}
      topic-type:
        commands:
          list show list-event-types: {effect: read, use: read, flags: {text: -n|--name=}}
  eventhubs:
    commands:
      eventhub:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --namespace-name= --skip= --top= -n|--name|--event-hub-name=}
          create delete update: {effect: write}
          consumer-group:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --eventhub-name= --namespace-name= --skip= --top= -n|--name|--consumer-group-name=}
              create delete update: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --eventhub-name= --namespace-name= -n|--name|--authorization-rule-name=}
              create delete update: {effect: write}
              keys:
                commands:
                  list renew: {effect: credentials}
      namespace:
        commands:
          exists list: {effect: read, use: read, flags: {text: --name=}}
          show: {effect: read, use: read, flags: {text: -n|--name|--namespace-name=}}
          create delete failover update: {effect: write}
          private-endpoint-connection:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --id= --namespace-name= -n|--name|--private-endpoint-connection-name=}
              create delete update: {effect: write}
          application-group:
            commands:
              list show: {effect: read, use: read, flags: {text: --namespace-name= -n|--name|--application-group-name=}}
              create delete update: {effect: write}
          schema-registry:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= --skip= --top= -n|--name|--schema-group-name=}
              create delete update: {effect: write}
          network-rule-set:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--namespace-name=}}
              create update: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= -n|--name|--authorization-rule-name=}
              create delete update: {effect: write}
              keys:
                commands:
                  list renew: {effect: credentials}
      georecovery-alias:
        commands:
          exists list show: {effect: read, use: read, flags: {text: --namespace-name= -a|--alias=}}
          create delete set: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= -a|--alias= -n|--name|--authorization-rule-name=}
              keys:
                commands:
                  list: {effect: credentials}
      cluster:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name|--cluster-name=}}
          create delete update: {effect: write}
          quota-configuration:
            commands:
              show: {effect: read, use: read, flags: {text: --cluster-name=}}
              update: {effect: write}
          namespace:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name|--cluster-name=}}
          upgrade-preference:
            commands:
              show: {effect: read, use: read, flags: {text: --cluster-name=}}
              create update: {effect: write}
  extension:
    commands:
      list-available: {effect: read, use: read, flags: {text: -d|--show-details}}
      list show: {effect: read, use: read, flags: {text: -n|--name=}}
      update: {effect: write}
  hdinsight:
    commands:
      show list: {effect: read, use: read, flags: {text: -n|--name=}}
      create resize delete update: {effect: write}
  identity:
    commands:
      show list list-operations: {effect: read, use: read, flags: {text: -n|--name|--resource-name=}}
      list-resources: {effect: read, use: read, flags: {text: -n|--name=}}
      create delete update: {effect: write}
      federated-credential:
        commands:
          list show: {effect: read, use: read, flags: {text: --identity-name= --skiptoken= --top= -n|--name=}}
          create delete update: {effect: write}
  keyvault:
    commands:
      list show list-deleted show-deleted check-name:
        effect: read
        use: read
        flags: {text: --hsm-name= --resource-type= -l|--location= -n|--name=}
        when:
          - {flag: --hsm-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
      create delete purge update: {effect: write}
      network-rule:
        commands:
          list:
            effect: read
            use: read
            flags: {text: --hsm-name= -n|--name=}
            when:
              - {flag: --hsm-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
      private-endpoint-connection:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --hsm-name= --vault-name= -n|--name=}
            when:
              - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              - {flag: --hsm-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          delete: {effect: write}
      key:
        commands:
          show list list-versions list-deleted show-deleted:
            effect: read
            use: read
            flags: {text: --hsm-name= --maxresults= --vault-name= -n|--name= -v|--version=, ref: --include-managed=+}
            when:
              - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              - {flag: --hsm-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          create delete purge download: {effect: write}
          decrypt: {effect: credentials}
          rotation-policy:
            commands:
              show:
                effect: read
                use: read
                flags: {text: --hsm-name= --vault-name= -n|--name=}
                when:
                  - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
                  - {flag: --hsm-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              update: {effect: write}
      secret:
        commands:
          list list-versions list-deleted show-deleted:
            effect: read
            use: read
            flags: {ref: --include-managed=+, text: --maxresults= --vault-name= -n|--name=}
            when:
              - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          show: {effect: credentials}
          download: {effect: credentials, also: az keyvault secret show}
          set delete purge: {effect: write}
      certificate:
        commands:
          list list-versions list-deleted show show-deleted:
            effect: read
            use: read
            flags: {ref: --include-pending=+, text: --maxresults= --vault-name= -n|--name= -v|--version=}
            when:
              - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
          create delete purge download: {effect: write}
          pending:
            commands:
              show:
                effect: read
                use: read
                flags: {text: --vault-name= -n|--name=}
                when:
                  - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              delete: {effect: write}
          contact:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --vault-name=}
                when:
                  - {flag: --vault-name, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: becomes part of a host name}
              delete: {effect: write}
      private-link-resource:
        commands:
          list: {effect: read, use: read, flags: {text: --vault-name=}}
  monitor:
    commands:
      log-analytics:
        commands:
          query-pack:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--query-pack-name=}}
              delete update create: {effect: write}
              query:
                commands:
                  list show:
                    effect: read
                    use: read
                    flags: {ref: --include-body=+, text: --query-pack-name= -n|--name|--query-id=}
          cluster:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--cluster-name=}}
              delete update create: {effect: write}
          workspace:
            commands:
              list get-schema list-link-target show list-deleted-workspaces list-usages list-management-groups:
                effect: read
                use: read
                flags: {text: -n|--name|--workspace-name=}
              list-available-service-tier: {effect: read, use: read, flags: {text: -n|--workspace-name=}}
              get-shared-keys: {effect: credentials}
              failover delete update create: {effect: write}
              saved-search:
                commands:
                  list show: {effect: read, use: read, flags: {text: --workspace-name= -n|--name|--saved-search-name=}}
              table:
                commands:
                  list show: {effect: read, use: read, flags: {text: --workspace-name= -n|--name|--table-name=}}
              data-export:
                commands:
                  list show: {effect: read, use: read, flags: {text: --workspace-name= -n|--name|--data-export-name=}}
              linked-storage:
                commands:
                  list show: {effect: read, use: read, flags: {text: --type|--data-source-type= -n|--workspace-name=}}
              linked-service:
                commands:
                  list show:
                    effect: read
                    use: read
                    flags: {text: --workspace-name= -n|--name|--linked-service-name=}
              pack:
                commands:
                  list: {effect: read, use: read, flags: {text: --workspace-name=}}
      metrics:
        commands:
          list-sub list-sub-definitions list-definitions list-namespaces:
            effect: read
            use: read
            flags:
              text: >-
                --aggregation= --filter= --interval= --metricnames= --metricnamespace= --namespace= --order-by=
                --region= --resource= --resource-namespace= --resource-parent= --resource-type= --resource-uri=
                --result-type= --roll-up-by= --timespan= --top=
              ref: --auto-adjust-timegrain=+ --start-time=+ --validate-dimensions=+
          list:
            effect: read
            use: read
            flags:
              ref: --aggregation=+ --dimension=+ --end-time=+ --metrics|--metric=+ --start-time=+
              text: >-
                --filter= --interval= --metadata --namespace= --offset= --orderby= --resource= --resource-namespace=
                --resource-parent= --resource-type= --top=
          alert:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              delete update create: {effect: write}
      account:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name|--azure-monitor-workspace-name=}}
          delete update create: {effect: write}
          issue:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: -n|--name|--issue-name= -w|--azure-monitor-workspace-name=}
              list-resource list-alert:
                effect: read
                use: read
                flags: {text: --filter= --issue-name= -w|--azure-monitor-workspace-name=}
              delete update create: {effect: write}
          metrics-container:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: -n|--name|--metrics-container-name= -w|--azure-monitor-workspace-name=}
              update create: {effect: write}
      diagnostic-settings:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --resource= --resource-namespace= --resource-parent= --resource-type= -n|--name=}
          delete update create: {effect: write}
          subscription:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              delete update create: {effect: write}
          categories:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --resource= --resource-namespace= --resource-parent= --resource-type= -n|--name=}
      private-link-scope:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          delete update create: {effect: write}
          scoped-resource:
            commands:
              list show: {effect: read, use: read, flags: {text: --scope-name= -n|--name=}}
              delete create: {effect: write}
          private-endpoint-connection:
            commands:
              list show: {effect: read, use: read, flags: {text: --id= --scope-name= -n|--name=}}
              delete: {effect: write}
      autoscale:
        commands:
          show-predictive-metric:
            effect: read
            use: read
            flags:
              text: >-
                --aggregation= --autoscale-setting-name= --interval= --metric-name= --metric-namespace= --timespan=
                -n|--name|--autoscale-name=
          list show: {effect: read, use: read nested, flags: {text: -n|--name|--autoscale-name=}}
          delete update create: {effect: write}
          profile:
            commands:
              list show list-timezones:
                effect: read
                use: read
                flags: {text: --autoscale-name= --offset= -n|--name= -q|--search-query=}
              create delete: {effect: write}
          rule:
            commands:
              list: {effect: read, use: read, flags: {text: --autoscale-name= --profile-name=}}
              create delete: {effect: write}
      dashboard:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name|--dashboard-name=}}
          delete create: {effect: write}
      log-profiles:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          delete update create: {effect: write}
      activity-log:
        commands:
          list list-categories:
            effect: read
            use: read
            flags:
              text: --caller= --correlation-id= --max-events= --namespace= --offset= --resource-id= --status=
              ref: --end-time=+ --select=+ --start-time=+
          alert:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--activity-log-alert-name=}}
              delete update create: {effect: write}
      sli:
        commands:
          list show: {effect: read, use: read, flags: {text: --service-group-name= --sli-name=}}
          delete update create: {effect: write}
      action-group:
        commands:
          list show: {effect: read, use: read nested, flags: {text: -n|--name|--action-group-name=}}
          delete update create: {effect: write}
      # An extension, as `pipelines` is.
      app-insights:
        commands:
          query:
            effect: read
            use: read kusto
            flags: {text: --analytics-query= --offset=, ref: -a|--apps|--app=+ --start-time=+ --end-time=+}
          metrics:
            commands:
              show:
                effect: read
                use: read
                flags:
                  text: -a|--app= -m|--metrics= --interval= --orderby= --segment= --top= --filter= --offset=
                  ref: --aggregation=+ --start-time=+ --end-time=+
          events:
            commands:
              show:
                effect: read
                use: read
                flags: {text: -a|--app= --type= --event= --offset=, ref: --start-time=+ --end-time=+}
          component:
            commands:
              show: {effect: credentials}
          api-key:
            commands:
              create: {effect: credentials}
  mysql:
    commands:
      flexible-server:
        commands:
          advanced-threat-protection-setting:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update: {effect: write}
          show list list-skus: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
          create show-connection-string: {effect: credentials}
          start stop delete update upgrade restart: {effect: write}
          firewall-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -r|--rule-name=}}
              create delete update: {effect: write}
          parameter:
            commands:
              show list:
                effect: read
                use: read
                flags: {text: --keyword= --page= --page-size= --tags= -n|--name= -s|--server-name=}
              set: {effect: write}
          db:
            commands:
              show list: {effect: read, use: read, flags: {text: -d|--database-name= -s|--server-name=}}
              create delete: {effect: write}
          replica:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              create: {effect: write}
          server-logs:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --file-last-written= --filename-contains= --max-file-size= -s|--server-name=}
              download: {effect: write}
          backup:
            commands:
              list show: {effect: read, use: read, flags: {text: -b|--backup-name= -n|--name=}}
              create delete: {effect: write}
          identity:
            commands:
              list: {effect: read, use: read, flags: {text: -s|--server-name=}}
          ad-admin:
            commands:
              list show: {effect: read, use: read, flags: {text: -s|--server-name=}}
              create delete: {effect: write}
          maintenance:
            commands:
              list show: {effect: read, use: read, flags: {text: -m|--maintenance-name= -s|--server-name=}}
      server:
        commands:
          key:
            commands:
              show list: {effect: credentials}
          show-connection-string: {effect: credentials}
  network:
    commands:
      list-service-aliases list-service-tags list-usages: {effect: read, use: read, flags: {text: -l|--location=}}
      nat:
        commands:
          gateway:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
      local-gateway:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete update: {effect: write}
      express-route:
        commands:
          get-stats list-arp-tables list-route-tables list-route-tables-summary list-service-providers:
            effect: read
            use: read
            flags: {text: --path= --peering-name= -n|--name=}
          list show: {effect: read, use: read keyed, flags: {text: -n|--name=}}
          create delete update: {effect: write}
          peering:
            commands:
              get-stats: {effect: read, use: read, flags: {text: --circuit-name= -n|--name=}}
              list show: {effect: read, use: read keyed, flags: {text: --circuit-name= -n|--name=}}
              create delete update: {effect: write}
          auth:
            commands:
              list show: {effect: credentials}
          port:
            commands:
              authorization:
                commands:
                  list show: {effect: credentials}
          gateway:
            commands:
              list: {effect: read, use: read}
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              create update delete: {effect: write}
      routeserver:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          update create delete: {effect: write}
          peering:
            commands:
              list list-advertised-routes list-learned-routes show:
                effect: read
                use: read
                flags: {text: --routeserver= -n|--name=}
              create delete update: {effect: write}
      ddos-protection:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete update: {effect: write}
      vnet:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          check-ip-address list list-endpoint-services show list-available-ips:
            effect: read
            use: read
            flags: {text: --expand= --ip-address= -l|--location= -n|--name=}
          create delete update: {effect: write}
          peering:
            commands:
              list show: {effect: read, use: read, flags: {text: --vnet-name= -n|--name=}}
              create delete update: {effect: write}
          subnet:
            commands:
              list list-available-delegations show list-available-ips:
                effect: read
                use: read
                flags: {text: --expand= --vnet-name= -l|--location= -n|--name=}
              create delete update: {effect: write}
      public-ip:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
          delete update create: {effect: write}
          ddos-protection:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
          prefix:
            commands:
              list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
              create delete update: {effect: write}
      vpn-connection:
        commands:
          list show: {effect: read, use: read keyed, flags: {text: --vnet-gateway= -n|--name=}}
          show-device-config-script: {effect: credentials}
          delete update create: {effect: write}
          shared-key:
            commands:
              show: {effect: credentials}
          ipsec-policy:
            commands:
              list: {effect: read, use: read, flags: {text: --connection-name=}}
      custom-ip:
        commands:
          prefix:
            commands:
              list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
              create delete update: {effect: write}
      profile:
        commands:
          list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
          delete: {effect: write}
      lb:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list list-nic show list-mapping:
            effect: read
            use: read
            flags: {text: --backend-pool-name= --detail-level= --expand= -n|--name=, ref: --request=+}
          delete update create: {effect: write}
          inbound-nat-rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
          probe:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
          inbound-nat-pool:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
          outbound-rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
          rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
          address-pool:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name|--address-pool-name=}}
              update create delete: {effect: write}
              tunnel-interface:
                commands:
                  list show:
                    effect: read
                    use: read
                    flags: {text: --address-pool|--address-pool-name= --index= --lb-name=}
              address:
                commands:
                  list show: {effect: read, use: read, flags: {text: --lb-name= --pool-name= -n|--name=}}
          frontend-ip:
            commands:
              list show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create delete update: {effect: write}
      nic:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list list-effective-nsg show show-effective-route-table:
            effect: read
            use: read
            flags: {text: --expand= -n|--name=}
          create delete update: {effect: write}
          ip-config:
            commands:
              list show: {effect: read, use: read, flags: {text: --nic-name= -n|--name=}}
              create delete update: {effect: write}
      route-table:
        commands:
          list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
          create delete update: {effect: write}
          route:
            commands:
              list show: {effect: read, use: read, flags: {text: --route-table-name= -n|--name=}}
              create delete update: {effect: write}
      watcher:
        commands:
          list show-next-hop show-security-group-view show-topology test-ip-flow:
            effect: read
            use: read
            flags:
              text: >-
                --dest-ip= --direction= --local= --nic= --protocol= --remote= --source-ip= --subnet= --vm= --vnet=
                -l|--location=
          flow-log:
            commands:
              list show: {effect: read, use: read, flags: {text: --nsg= -l|--location= -n|--name=}}
              create delete update: {effect: write}
          connection-monitor:
            commands:
              endpoint:
                commands:
                  list: {effect: read, use: read, flags: {text: --connection-monitor= -l|--location=}}
                  show:
                    effect: read
                    use: read
                    flags: {text: --connection-monitor= -n|--name|--endpoint-name= -l|--location=}
      private-endpoint:
        commands:
          list list-types show: {effect: read, use: read, flags: {text: --expand= -l|--location= -n|--name=}}
          create delete update: {effect: write}
          dns-zone-group:
            commands:
              list show: {effect: read, use: read, flags: {text: --endpoint-name= -n|--name=}}
              create delete: {effect: write}
          asg:
            commands:
              list: {effect: read, use: read, flags: {text: --endpoint-name=}}
          ip-config:
            commands:
              list: {effect: read, use: read, flags: {text: --endpoint-name=}}
      vnet-gateway:
        commands:
          list list-advertised-routes list-bgp-peer-status list-learned-routes show show-supported-devices:
            effect: read
            use: read
            flags: {text: --peer= -n|--name=}
          create delete update: {effect: write}
          nat-rule:
            commands:
              list: {effect: read, use: read, flags: {text: --gateway-name=}}
          vpn-client:
            commands:
              show-health: {effect: read, use: read, flags: {text: -n|--name=}}
              show-url: {effect: credentials}
              ipsec-policy:
                commands:
                  show: {effect: read, use: read, flags: {text: -n|--name=}}
          aad:
            commands:
              show: {effect: read, use: read, flags: {text: --gateway-name=}}
          ipsec-policy:
            commands:
              list: {effect: read, use: read, flags: {text: --gateway-name=}}
      dns:
        commands:
          zone:
            commands:
              list show: {effect: read, use: read, flags: {text: --top= -n|--name|--zone-name=}}
              delete update create: {effect: write}
          record-set:
            commands:
              list: {effect: read, use: read, flags: {text: -z|--zone-name=}}
              a:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              aaaa:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              ds:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              mx:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              naptr:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              ns:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              ptr:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              srv:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              tlsa:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              txt:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              caa:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
              soa:
                commands:
                  show: {effect: read, use: read, flags: {text: -z|--zone-name=}}
              cname:
                commands:
                  show list:
                    effect: read
                    use: read
                    flags: {text: --recordsetnamesuffix= --top= -n|--name= -z|--zone-name=}
          dnssec-config:
            commands:
              show: {effect: read, use: read, flags: {text: -z|--zone-name=}}
              create delete: {effect: write}
          list-references: {effect: read, use: read, flags: {ref: --parameters=+}}
      route-filter:
        commands:
          list show: {effect: read, use: read nested, flags: {text: --expand= -n|--name=}}
          create delete update: {effect: write}
          rule:
            commands:
              list list-service-communities show: {effect: read, use: read, flags: {text: --filter-name= -n|--name=}}
              create delete update: {effect: write}
      ddos-custom-policy:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name|--ddos-custom-policy-name=}}
          create delete update: {effect: write}
      nsg:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list show: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
          create delete update: {effect: write}
          rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --include-default --nsg-name= -n|--name=}}
              create delete update: {effect: write}
      asg:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete update: {effect: write}
          address-prefix-set:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --asg-name|--application-security-group-name= -n|--name|--address-prefix-set-name=}
              create delete update: {effect: write}
      service-endpoint:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location=}}
          policy-definition:
            commands:
              list show: {effect: read, use: read, flags: {text: --policy-name= -n|--name=}}
              create delete update: {effect: write}
          policy:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
      private-link-service:
        commands:
          list list-auto-approved show: {effect: read, use: read, flags: {text: --expand= -l|--location= -n|--name=}}
          create delete update: {effect: write}
      application-gateway:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list show show-backend-health: {effect: read, use: read, flags: {text: --expand= -n|--name=}}
          delete start stop update create: {effect: write}
          redirect-config:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          http-listener:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          probe:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          waf-config:
            commands:
              list-dynamic-rule-sets list-rule-sets show:
                effect: read
                use: read
                flags: {text: --gateway-name= --group= --type= --version= -l|--location=}
              set: {effect: write}
          ssl-profile:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= --name=}}
              update: {effect: write}
          ssl-policy:
            commands:
              list-options show: {effect: read, use: read, flags: {text: --gateway-name=}}
              set: {effect: write}
              predefined:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name=}}
          listener:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          routing-rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          waf-policy:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
              managed-rule:
                commands:
                  exception:
                    commands:
                      list: {effect: read, use: read, flags: {text: --policy-name=}}
                  exclusion:
                    commands:
                      list: {effect: read, use: read, flags: {text: --policy-name=}}
                      rule-set:
                        commands:
                          list: {effect: read, use: read, flags: {text: --policy-name=}}
                  rule-set:
                    commands:
                      list: {effect: read, use: read, flags: {text: --policy-name=}}
              policy-setting:
                commands:
                  list: {effect: read, use: read, flags: {text: --policy-name=}}
              custom-rule:
                commands:
                  list show: {effect: read, use: read, flags: {text: --policy-name= -n|--name=}}
                  match-condition:
                    commands:
                      list: {effect: read, use: read, flags: {text: --policy-name= -n|--name=}}
          root-cert:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          settings:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          private-link:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              ip-config:
                commands:
                  list show: {effect: read, use: read, flags: {text: --gateway-name= --private-link= -n|--name=}}
          auth-cert:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          frontend-port:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          ssl-cert:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          rewrite-rule:
            commands:
              list list-request-headers list-response-headers show:
                effect: read
                use: read
                flags: {text: --gateway-name= --rule-set-name= -n|--name=}
              create delete update: {effect: write}
              condition:
                commands:
                  list list-server-variables show:
                    effect: read
                    use: read
                    flags: {text: --gateway-name= --rule-name= --rule-set-name= --variable=}
              set:
                commands:
                  list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
          http-settings:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          client-cert:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              update: {effect: write}
          rule:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          address-pool:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          url-path-map:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
              rule:
                commands:
                  list show: {effect: read, use: read, flags: {text: --gateway-name= --path-map-name= -n|--name=}}
          frontend-ip:
            commands:
              list show: {effect: read, use: read, flags: {text: --gateway-name= -n|--name=}}
              create delete update: {effect: write}
          identity:
            commands:
              show: {effect: read, use: read, flags: {text: --gateway-name=}}
      traffic-manager:
        commands:
          profile:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--profile-name=}}
              create delete update: {effect: write}
          endpoint:
            commands:
              show show-geographic-hierarchy list:
                effect: read
                use: read
                flags: {text: --profile-name= -n|--name= -t|--type=}
              create delete update: {effect: write}
      private-endpoint-connection:
        commands:
          show list: {effect: read, use: read, flags: {text: --id= --resource-name= --type= -n|--name=}}
          delete: {effect: write}
      private-dns:
        commands:
          zone:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
          record-set:
            commands:
              list: {effect: read, use: read, flags: {text: -z|--zone-name=}}
              a:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              aaaa:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              cname:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              mx:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              ptr:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              srv:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              txt:
                commands:
                  list show: {effect: read, use: read, flags: {text: -n|--name= -z|--zone-name=}}
              soa:
                commands:
                  show: {effect: read, use: read, flags: {text: -z|--zone-name=}}
          link:
            commands:
              vnet:
                commands:
                  list show: {effect: read, use: read, flags: {text: --top= -n|--name= -z|--zone-name=}}
      cross-region-lb:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name= --detail-level= --expand=}}
          create update delete: {effect: write}
          frontend-ip rule:
            commands:
              list: {effect: read, use: read, flags: {text: --lb-name=}}
              show: {effect: read, use: read, flags: {text: --lb-name= -n|--name=}}
              create update delete: {effect: write}
          address-pool:
            commands:
              list: {effect: read, use: read, flags: {text: --lb-name=}}
              show: {effect: read, use: read, flags: {text: -n|--name|--address-pool-name= --lb-name=}}
              create update delete: {effect: write}
  policy:
    commands:
      event:
        commands:
          list:
            effect: read
            use: read
            flags:
              text: >-
                --apply= --filter= --from= --namespace= --order-by= --parent= --resource= --resource-type= --select=
                --to= --top= -a|--policy-assignment= -d|--policy-definition= -m|--management-group=
                -s|--policy-set-definition=
      state:
        commands:
          list:
            effect: read
            use: read
            flags:
              text: >-
                --all --apply= --expand= --filter= --from= --namespace= --order-by= --parent= --resource=
                --resource-type= --select= --to= --top= -a|--policy-assignment= -d|--policy-definition=
                -m|--management-group= -s|--policy-set-definition=
      remediation:
        commands:
          show list:
            effect: read
            use: read
            flags: {text: --namespace= --parent= --resource= --resource-type= -m|--management-group= -n|--name=}
          delete create: {effect: write}
          deployment:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --namespace= --parent= --resource= --resource-type= -m|--management-group= -n|--name=}
      metadata:
        commands:
          list show: {effect: read, use: read, flags: {text: --top= -n|--name=}}
      attestation:
        commands:
          show:
            effect: read
            use: read
            flags:
              text: --namespace= --parent= --resource-type= --resource|--resource-id= -n|--attestation-name|--name=
          list: {effect: read, use: read, flags: {text: --filter= --resource-id|--resource= --top=}}
          create update delete: {effect: write}
      enrollment:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --filter= --management-group= --scope= -n|--name=, ref: -d|--disable-scope-strict-match=+}
          create delete update: {effect: write}
      definition:
        commands:
          list show: {effect: read, use: read, flags: {text: --filter= --management-group= -n|--name=}}
          create delete update: {effect: write}
          version:
            commands:
              list show: {effect: read, use: read, flags: {text: --management-group= --top= --version= -n|--name=}}
              create delete update: {effect: write}
      assignment:
        commands:
          list show:
            effect: read
            use: read
            flags:
              text: --expand= --filter= --management-group= --scope= -n|--name=
              ref: -d|--disable-scope-strict-match=+
          create delete update: {effect: write}
          non-compliance-message:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --scope= -m|--message= -n|--name= -r|--policy-definition-reference-id=}
              create delete update: {effect: write}
      set-definition:
        commands:
          list show: {effect: read, use: read, flags: {text: --expand= --filter= --management-group= -n|--name=}}
          create delete update: {effect: write}
          version:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --expand= --management-group= --top= --version= -n|--name=}
              create delete update: {effect: write}
      exemption:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --filter= --management-group= --scope= -n|--name=, ref: -d|--disable-scope-strict-match=+}
          create delete update: {effect: write}
  postgres:
    commands:
      flexible-server:
        commands:
          show list list-skus: {effect: read, use: read, flags: {text: --show-cluster -l|--location= -n|--name=}}
          create show-connection-string: {effect: credentials}
          delete update start stop restart upgrade: {effect: write}
          firewall-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server-name=}}
              create delete update: {effect: write}
          migration:
            commands:
              show list: {effect: read, use: read, flags: {text: --filter= -n|--name= -s|--server-name=}}
              create update: {effect: write}
          virtual-endpoint:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server-name=}}
              create delete update: {effect: write}
          parameter:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server-name=}}
              set: {effect: write}
          db:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server-name=}}
              create delete: {effect: write}
          backup:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name= -s|--server-name=}}
              create delete: {effect: write}
          replica:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              create: {effect: write}
          identity:
            commands:
              list: {effect: read, use: read, flags: {text: -s|--server-name=}}
              update: {effect: write}
          microsoft-entra-admin:
            commands:
              list show: {effect: read, use: read, flags: {text: -i|--object-id= -s|--server-name=}}
              create delete: {effect: write}
          advanced-threat-protection-setting:
            commands:
              show: {effect: read, use: read, flags: {text: -s|--server-name=}}
              update: {effect: write}
          server-logs:
            commands:
              list:
                effect: read
                use: read
                flags: {text: --file-last-written= --filename-contains= --max-file-size= -s|--server-name=}
              download: {effect: write}
          maintenance-event:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --maintenance-event-id= --maintenance-status= -s|--server-name=}
          private-endpoint-connection:
            commands:
              list show: {effect: read, use: read, flags: {text: --id= -n|--name= -s|--server-name=}}
              delete: {effect: write}
          autonomous-tuning:
            commands:
              show list-settings show-settings list-table-recommendations list-index-recommendations:
                effect: read
                use: read
                flags: {text: -n|--name= -r|--recommendation-type= -s|--server-name=}
              update: {effect: write}
  version: {effect: read, use: read}
  login logout upgrade: {effect: write}
  account:
    commands:
      list: {effect: read, use: read, flags: {text: --all, writes: --refresh}}
      show list-locations: {effect: read, use: read, flags: {ref: --include-extended-locations=+}}
      get-access-token: {effect: credentials}
      set: {effect: write}
      lock:
        also: az lock
        commands:
          list show: {effect: read, use: read, flags: {text: --filter-string= -n|--name=, ref: --resource-group=+}}
          create delete update: {effect: write}
      management-group:
        commands:
          list show: {effect: read, use: read, flags: {text: -e|--expand -n|--name= -r|--recurse}}
          create delete update: {effect: write}
          subscription:
            commands:
              show show-sub-under-mg: {effect: read, use: read, flags: {text: -n|--name=}}
          entities:
            commands:
              list: {effect: read, use: read}
          hierarchy-settings:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--name=}}
              create delete update: {effect: write}
  redis:
    commands:
      list show: {effect: read, use: read, flags: {text: -n|--name=}}
      list-keys regenerate-keys: {effect: credentials}
      create delete update: {effect: write}
      patch-schedule:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          create update delete: {effect: write}
      firewall-rules:
        commands:
          show list: {effect: read, use: read, flags: {text: --rule-name= -n|--name=}}
          create update delete: {effect: write}
      server-link:
        commands:
          show list: {effect: read, use: read, flags: {text: --linked-server-name= -n|--name=}}
          create delete: {effect: write}
      access-policy:
        commands:
          show list: {effect: read, use: read, flags: {text: --access-policy-name= -n|--name=}}
          create update delete: {effect: write}
      access-policy-assignment:
        commands:
          show list: {effect: read, use: read, flags: {text: --policy-assignment-name= -n|--name=}}
          create update delete: {effect: write}
      identity:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
  group:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|-g|--name|--resource-group=}}
      show exists list: {effect: read, use: read, flags: {ref: --tag=+, text: -n|-g|--name|--resource-group=}}
      delete create update: {effect: write}
      lock:
        also: az lock
        commands:
          list show: {effect: read, use: read, flags: {text: --filter-string= -n|--name=}}
          create delete update: {effect: write}
  resource:
    commands:
      list:
        effect: read
        use: read
        flags:
          text: >-
            --api-version= --namespace= --parent= --resource-type= -l|--location= -n|--name= -v|--latest-include-preview
          ref: --include-response-body=+ --tag=+
      # It returns what each service's own command is gated for.
      show:
        effect: read
        use: read nested
        flags:
          text: >-
            --api-version= --namespace= --parent= --resource-type= -l|--location= -n|--name= -v|--latest-include-preview
          ref: --include-response-body=+ --tag=+
      create delete update: {effect: write}
      lock:
        also: az lock
        commands:
          list show:
            effect: read
            use: read
            flags:
              text: --filter-string= --namespace= --parent= --resource-type= --resource|--resource-name= -n|--name=
          create delete update: {effect: write}
      link:
        commands:
          show list: {effect: read, use: read, flags: {text: --filter|--filter-string= --link|--link-id= --scope=}}
          create delete update: {effect: write}
  provider:
    commands:
      list show: {effect: read, use: read, flags: {text: --expand= -n|--namespace=}}
      operation:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--namespace=}}
      permission:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--namespace=}}
  feature:
    commands:
      list show: {effect: read, use: read, flags: {text: --namespace= -n|--name=}}
      registration:
        commands:
          list show: {effect: read, use: read, flags: {text: --namespace= --provider-namespace= -n|--name=}}
          create delete: {effect: write}
  tag:
    commands:
      list: {effect: read, use: read, flags: {text: --resource-id=}}
      create delete update: {effect: write}
  deployment:
    commands:
      list show: {effect: read, use: read, flags: {text: --filter= -n|--name=}}
      delete: {effect: write, also: az deployment sub delete}
      create: {effect: write, also: az deployment sub create}
      operation:
        commands:
          sub:
            commands:
              list show: {effect: read, use: read, flags: {ref: --operation-ids=+, text: -n|--name=}}
          group:
            commands:
              list show: {effect: read, use: read, flags: {ref: --operation-ids=+, text: -n|--name=}}
          mg:
            commands:
              list show:
                effect: read
                use: read
                flags: {ref: --operation-ids=+, text: -m|--management-group-id= -n|--name=}
          tenant:
            commands:
              list show: {effect: read, use: read, flags: {ref: --operation-ids=+, text: -n|--name=}}
      sub:
        commands:
          list show: {effect: read, use: read, flags: {text: --filter= -n|--name=}}
          delete create: {effect: write}
      group:
        commands:
          wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
          list show: {effect: read, use: read, flags: {text: --filter= -n|--name=}}
          delete create: {effect: write}
      mg:
        commands:
          list show: {effect: read, use: read, flags: {text: --filter= -m|--management-group-id= -n|--name=}}
          delete create: {effect: write}
      tenant:
        commands:
          list show: {effect: read, use: read, flags: {text: --filter= -n|--name=}}
          delete create: {effect: write}
  deployment-scripts:
    commands:
      show-log: {effect: read, use: read, flags: {text: --name=}}
      list show: {effect: credentials}
      delete: {effect: write}
  ts:
    commands:
      show list: {effect: read, use: read, flags: {text: -n|--name= -s|--template-spec= -v|--version=}}
      create update delete: {effect: write}
  stack:
    commands:
      mg:
        commands:
          show list: {effect: read, use: read, flags: {text: --id= -m|--management-group-id= -n|--name=}}
          delete create: {effect: write}
      sub:
        commands:
          show list: {effect: read, use: read, flags: {text: --id= -n|--name=}}
          delete create: {effect: write}
      group:
        commands:
          show list: {effect: read, use: read, flags: {text: --id= -n|--name=}}
          delete create: {effect: write}
  lock:
    commands:
      list show:
        effect: read
        use: read
        flags: {text: --filter-string= --namespace= --parent= --resource-type= --resource|--resource-name= -n|--name=}
      create delete update: {effect: write}
  bicep:
    commands:
      list-versions version: {effect: read, use: read}
      upgrade: {effect: write}
  role:
    commands:
      definition:
        commands:
          list show: {effect: read, use: read, flags: {ref: --custom-role-only=+, text: --id= --scope= -n|--name=}}
          delete create update: {effect: write}
      assignment:
        commands:
          list list-changelogs:
            effect: read
            use: read
            flags:
              text: >-
                --all --assignee= --assignee-object-id= --end-time= --include-groups --include-inherited --role=
                --scope= --start-time=
              ref: --fill-principal-name=+ --fill-role-definition-name=+
          delete create update: {effect: write}
      deny-assignment:
        commands:
          list show: {effect: read, use: read, flags: {text: --filter= --id= --scope= -n|--name=}}
          create delete: {effect: write}
  ad:
    commands:
      app:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --all --app-id= --display-name= --filter= --id= --identifier-uri= --show-mine}
          create delete update: {effect: write}
          permission:
            commands:
              list list-grants:
                effect: read
                use: read
                flags: {text: --filter= --id=, ref: -r|--show-resource-name=+}
              delete: {effect: write}
          credential:
            commands:
              list: {effect: read, use: read, flags: {text: --cert --id=}}
              delete: {effect: write}
              reset: {effect: credentials}
          federated-credential:
            commands:
              list show: {effect: read, use: read, flags: {text: --federated-credential-id= --id=}}
              create update delete: {effect: write}
          owner:
            commands:
              list: {effect: read, use: read, flags: {text: --id=}}
      sp:
        commands:
          list show: {effect: read, use: read, flags: {text: --all --display-name= --filter= --id= --show-mine --spn=}}
          create delete update: {effect: write}
          create-for-rbac: {effect: credentials}
          owner:
            commands:
              list: {effect: read, use: read, flags: {text: --id=}}
          credential:
            commands:
              list: {effect: read, use: read, flags: {text: --cert --id=}}
              delete: {effect: write}
              reset: {effect: credentials}
      user:
        commands:
          show list get-member-groups:
            effect: read
            use: read
            flags: {text: --display-name= --filter= --id= --upn=, ref: --security-enabled-only=+}
          delete create update: {effect: write}
      signed-in-user:
        commands:
          show list-owned-objects: {effect: read, use: read, flags: {text: -t|--type=}}
      group:
        commands:
          show get-member-groups list:
            effect: read
            use: read
            flags: {text: --display-name= --filter= -g|--group=, ref: --security-enabled-only=+}
          delete create: {effect: write}
          owner:
            commands:
              list: {effect: read, use: read, flags: {text: -g|--group=}}
          member:
            commands:
              list check: {effect: read, use: read, flags: {text: --member-id= -g|--group=}}
  search:
    commands:
      offering:
        commands:
          list: {effect: read, use: read}
      usage:
        commands:
          list show: {effect: read, use: read, flags: {text: -l|--location= -n|--name|--sku-name=}}
      service:
        commands:
          list show: {effect: read, use: read, flags: {text: -n|--name|--search-service-name=}}
          create delete update upgrade: {effect: write}
          private-endpoint-connection:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --search-service-name= -n|--name|--private-endpoint-connection-name=}
              delete update: {effect: write}
          query-key:
            commands:
              list: {effect: credentials}
          admin-key:
            commands:
              list: {effect: credentials}
      private-endpoint-connection:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: --service-name= -n|--private-endpoint-connection-name|--name=}
          delete update: {effect: write}
      admin-key:
        commands:
          renew show: {effect: credentials}
      query-key:
        commands:
          create list: {effect: credentials}
  servicebus:
    commands:
      queue:
        commands:
          list show: {effect: read, use: read, flags: {text: --namespace-name= --skip= --top= -n|--name|--queue-name=}}
          create delete update: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= --queue-name= -n|--name|--authorization-rule-name=}
              create delete update: {effect: write}
              keys:
                commands:
                  list renew: {effect: credentials}
      namespace:
        commands:
          exists list: {effect: read, use: read, flags: {text: --name=}}
          show: {effect: read, use: read, flags: {text: -n|--name|--namespace-name=}}
          create delete failover update: {effect: write}
          private-endpoint-connection:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --id= --namespace-name= -n|--name|--private-endpoint-connection-name=}
              create delete update: {effect: write}
          network-rule-set:
            commands:
              list show: {effect: read, use: read, flags: {text: --namespace-name=}}
              create update: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= -n|--name|--authorization-rule-name=}
              create delete update: {effect: write}
              keys:
                commands:
                  list renew: {effect: credentials}
      georecovery-alias:
        commands:
          exists list show: {effect: read, use: read, flags: {text: --namespace-name= -a|--alias=}}
          create delete set: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= -a|--alias= -n|--name|--authorization-rule-name=}
              keys:
                commands:
                  list: {effect: credentials}
      topic:
        commands:
          list show: {effect: read, use: read, flags: {text: --namespace-name= --skip= --top= -n|--name|--topic-name=}}
          create delete update: {effect: write}
          authorization-rule:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= --topic-name= -n|--name|--authorization-rule-name=}
              create delete update: {effect: write}
              keys:
                commands:
                  list renew: {effect: credentials}
          subscription:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --namespace-name= --skip= --top= --topic-name= -n|--name|--subscription-name=}
              create delete update: {effect: write}
              rule:
                commands:
                  list show:
                    effect: read
                    use: read
                    flags:
                      text: --namespace-name= --skip= --subscription-name= --top= --topic-name= -n|--name|--rule-name=
      migration:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name|--namespace-name=}}
          show: {effect: read, use: read, flags: {text: --config-name= --namespace-name=}}
          delete start: {effect: write}
  sql:
    commands:
      mi:
        commands:
          show list: {effect: read, use: read, flags: {text: --expand-ad-admin -n|--name=}}
          start stop create delete update failover: {effect: write}
          key:
            commands:
              show list: {effect: credentials}
          op:
            commands:
              list: {effect: read, use: read, flags: {text: --managed-instance|--mi=}}
              show: {effect: read, use: read, flags: {text: --managed-instance|--mi= -n|--name=}}
          ad-admin:
            commands:
              list: {effect: read, use: read, flags: {text: --managed-instance|--mi=}}
              create update delete: {effect: write}
      list-usages show-usage: {effect: read, use: read, flags: {text: -l|--location= -u|--usage=}}
      db:
        commands:
          show list list-editions list-deleted show-deleted list-usages:
            effect: read
            use: read
            flags:
              text: >-
                --dtu= --elastic-pool= --keys-filter= --service-objective= --vcores= -a|--available -e|--tier|--edition=
                -l|--location= -n|--name= -r|--restorable-dropped-database-id= -s|--server=
              ref: --expand-keys=+ -d|--show-details=+
          show-connection-string: {effect: credentials}
          create delete update: {effect: write}
          replica:
            commands:
              list-links: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              create: {effect: write}
          op:
            commands:
              list: {effect: read, use: read, flags: {text: -d|--database= -s|--server=}}
          tde:
            commands:
              show: {effect: read, use: read, flags: {text: -d|--database= -s|--server=}}
              set: {effect: write}
          audit-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              update: {effect: write}
          ltr-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              set: {effect: write}
          ltr-backup:
            commands:
              show list:
                effect: read
                use: read
                flags:
                  text: >-
                    --database-state|--state= --only-latest-per-database|--latest= -d|--database= -l|--location=
                    -n|--name= -s|--server=
              delete: {effect: write}
          geo-backup:
            commands:
              show list:
                effect: read
                use: read
                flags:
                  ref: --expand-keys=+
                  text: --keys-filter= -d|--database-name|--database= -s|--server-name|--server=
          str-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              set: {effect: write}
          classification:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --column= --count= --filter= --schema= --skip-token= --table= -n|--name= -s|--server=}
              delete update: {effect: write}
              recommendation:
                commands:
                  list:
                    effect: read
                    use: read
                    flags: {text: --filter= --include-disabled-recommendations= -n|--name= -s|--server=}
          threat-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              update: {effect: write}
          advanced-threat-protection-setting:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              update: {effect: write}
      dw:
        commands:
          show list: {effect: read, use: read, flags: {text: --filter= -n|--name= -s|--server=}}
          create delete update: {effect: write}
      midb:
        commands:
          list-deleted show list: {effect: read, use: read, flags: {text: --managed-instance|--mi= -n|--name=}}
          create update delete: {effect: write}
          ltr-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= --managed-instance|--mi=}}
          ltr-backup:
            commands:
              list:
                effect: read
                use: read
                flags:
                  text: >-
                    -l|--location= --managed-instance|--mi= -d|--database= --only-latest-per-database|--latest
                    --database-state|--state=
              show:
                effect: read
                use: read
                flags: {text: -l|--location= --managed-instance|--mi= -d|--database= -n|--name= --backup-id|--id=}
              delete: {effect: write}
          short-term-retention-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name= --managed-instance|--mi= --deleted-time=}}
      server:
        commands:
          audit-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update: {effect: write}
          ms-support:
            commands:
              audit-policy:
                commands:
                  show: {effect: read, use: read, flags: {text: -n|--name=}}
          show list list-usages: {effect: read, use: read, flags: {text: --expand-ad-admin -n|--name=}}
          create delete update: {effect: write}
          advanced-threat-protection-setting:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--name=}}
              update: {effect: write}
          firewall-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              create update delete: {effect: write}
          ipv6-firewall-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              create update delete: {effect: write}
          outbound-firewall-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--outbound-rule-fqdn= -s|--server=}}
              create delete: {effect: write}
          ad-admin:
            commands:
              list: {effect: read, use: read, flags: {text: -s|--server-name|--server=}}
              create delete update: {effect: write}
          key:
            commands:
              show list: {effect: credentials}
          tde-key:
            commands:
              show: {effect: read, use: read, flags: {text: -s|--server=}}
              set: {effect: write}
          vnet-rule:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              create delete update: {effect: write}
          conn-policy:
            commands:
              show: {effect: read, use: read, flags: {text: -s|--server=}}
              update: {effect: write}
          dns-alias:
            commands:
              show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
              create delete set: {effect: write}
          deleted-server:
            commands:
              show list: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
      elastic-pool:
        commands:
          show list list-dbs list-editions:
            effect: read
            use: read
            flags:
              text: --dtu= --skip= --vcores= -a|--available -e|--tier|--edition= -l|--location= -n|--name= -s|--server=
              ref: -d|--show-details=+
          create delete update: {effect: write}
          op:
            commands:
              list: {effect: read, use: read, flags: {text: --elastic-pool= -s|--server=}}
      failover-group:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name= -s|--server=}}
          create update delete: {effect: write}
      instance-pool:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name=}}
          update delete create: {effect: write}
      stg:
        commands:
          show list: {effect: read, use: read, flags: {text: --instance-name= -l|--location= -n|--name=}}
          create delete: {effect: write}
      recoverable-midb:
        commands:
          show list: {effect: read, use: read, flags: {text: --mi|--instance-name= -n|--database-name=}}
      virtual-cluster:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name=}}
          delete: {effect: write}
      instance-failover-group:
        commands:
          show: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
          create update delete: {effect: write}
      vm:
        commands:
          show list: {effect: read, use: read, flags: {ref: --expand=+, text: -n|--name=}}
          update delete create: {effect: write}
  storage:
    commands:
      remove: {effect: write, also: az storage blob delete}
      sku:
        commands:
          list: {effect: read, use: read}
      blob:
        commands:
          show list exists:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --delimiter= --if-match= --if-modified-since= --if-none-match=
                --if-unmodified-since= --include= --lease-id= --marker= --num-results= --prefix= --show-next-marker
                --snapshot= --tags-condition= --timeout= -c|--container-name= -n|--name=
          generate-sas: {effect: credentials}
          upload download update delete: {effect: write}
          delete-batch: {effect: write, also: az storage blob delete}
          upload-batch: {effect: write, also: az storage blob upload}
          download-batch: {effect: write, also: az storage blob download}
          metadata:
            commands:
              show:
                effect: read
                use: read storage
                flags:
                  text: >-
                    --account-name= --auth-mode= --if-match= --if-modified-since= --if-none-match=
                    --if-unmodified-since= --lease-id= --snapshot= --tags-condition= --timeout= -c|--container-name=
                    -n|--name=
              update: {effect: write}
          service-properties:
            commands:
              show: {effect: read, use: read storage, flags: {text: --account-name= --auth-mode=}}
              update: {effect: write}
              delete-policy:
                commands:
                  show: {effect: read, use: read storage, flags: {text: --account-name= --auth-mode=}}
      account:
        commands:
          migration:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name= -n|--name|--migration-name=}}
              start: {effect: write}
          check-name show list show-usage: {effect: read, use: read, flags: {text: --expand= -l|--location= -n|--name=}}
          show-connection-string generate-sas: {effect: credentials}
          create delete update failover: {effect: write}
          keys:
            commands:
              list renew: {effect: credentials}
          blob-inventory-policy:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name=}}
              create update delete: {effect: write}
          encryption-scope:
            commands:
              show list:
                effect: read
                use: read
                flags: {text: --account-name= --filter= --include= --marker= --maxpagesize= -n|--name=}
              create update: {effect: write}
          management-policy:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name=}}
              create update delete: {effect: write}
          network-rule:
            commands:
              list: {effect: read, use: read, flags: {text: -n|--account-name=}}
          or-policy:
            commands:
              show list: {effect: read, use: read, flags: {text: --policy-id= -n|--account-name=}}
              create update delete: {effect: write}
              rule:
                commands:
                  show list: {effect: read, use: read, flags: {text: --policy-id= -n|--account-name= -r|--rule-id=}}
          private-endpoint-connection:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name= --id= -n|--name=}}
              delete: {effect: write}
          blob-service-properties:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--account-name=}}
              update: {effect: write}
              cors-rule:
                commands:
                  list: {effect: read, use: read, flags: {text: -n|--account-name=}}
          file-service-properties:
            commands:
              show: {effect: read, use: read, flags: {text: -n|--account-name=}}
              update: {effect: write}
          local-user:
            commands:
              list show:
                effect: read
                use: read
                flags: {text: --account-name= --filter= --include= --maxpagesize= -n|--user-name|--name=}
              list-keys regenerate-password: {effect: credentials}
              create update delete: {effect: write}
      share-rm:
        also: az storage share
        commands:
          list show:
            effect: read
            use: read
            flags:
              text: >-
                --account-name|--storage-account= --expand= --filter= --maxpagesize= --snapshot= -n|--name|--share-name=
              ref: --include-deleted=+ --include-snapshot=+
          exists: {effect: read, use: read, flags: {text: --storage-account= -n|--name=}}
          create delete update: {effect: write}
      container:
        commands:
          show exists list:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --lease-id= --marker= --num-results= --prefix= --show-next-marker
                --timeout= -n|--name=
              ref: --include-deleted=+ --include-metadata=+
          show-permission:
            effect: read
            use: read
            flags: {text: --account-name= --auth-mode= --lease-id= --timeout= -n|--name=}
          generate-sas: {effect: credentials}
          create delete: {effect: write}
          metadata:
            commands:
              show:
                effect: read
                use: read storage
                flags: {text: --account-name= --auth-mode= --lease-id= --timeout= -n|--name=}
              update: {effect: write}
          policy:
            commands:
              show list:
                effect: read
                use: read
                flags: {text: --account-name= --auth-mode= --lease-id= -c|--container-name= -n|--name=}
              create delete update: {effect: write}
          immutability-policy:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name= --if-match= -c|--container-name=}}
              create delete: {effect: write}
          legal-hold:
            commands:
              show: {effect: read, use: read, flags: {text: --account-name= -c|--container-name=}}
              set: {effect: write}
      container-rm:
        also: az storage container
        commands:
          list exists show: {effect: read, use: read, flags: {text: --include-deleted --storage-account= -n|--name=}}
          create delete update: {effect: write}
      share:
        commands:
          show exists list-handle list:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --enable-file-backup-request-intent|--backup-intent --include-metadata
                --include-snapshots --marker= --max-results= --num-results= --prefix= --snapshot= --timeout= -n|--name=
                -p|--path=
              ref: --disallow-trailing-dot=+ --recursive=+
          generate-sas: {effect: credentials}
          create delete update: {effect: write}
          metadata:
            commands:
              show: {effect: read, use: read storage, flags: {text: --account-name= --snapshot= --timeout= -n|--name=}}
              update: {effect: write}
          policy:
            commands:
              show list: {effect: read, use: read storage, flags: {text: --account-name= -n|--name= -s|--share-name=}}
              create delete update: {effect: write}
      directory:
        commands:
          show exists list:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --enable-file-backup-request-intent|--backup-intent --exclude-extended-info
                --snapshot= --timeout= -n|--name= -s|--share-name=
              ref: --disallow-trailing-dot=+
          create delete: {effect: write}
          metadata:
            commands:
              show:
                effect: read
                use: read storage
                flags:
                  text: >-
                    --account-name= --auth-mode= --enable-file-backup-request-intent|--backup-intent --snapshot=
                    --timeout= -n|--name= -s|--share-name=
                  ref: --disallow-trailing-dot=+
              update: {effect: write}
      file:
        commands:
          list show exists:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --enable-file-backup-request-intent|--backup-intent --exclude-dir
                --exclude-extended-info --marker= --num-results= --snapshot= --timeout= -p|--path= -s|--share-name=
              ref: --disallow-trailing-dot=+
          generate-sas: {effect: credentials}
          delete resize update upload download: {effect: write}
          metadata:
            commands:
              show:
                effect: read
                use: read storage
                flags:
                  text: >-
                    --account-name= --auth-mode= --enable-file-backup-request-intent|--backup-intent --snapshot=
                    --timeout= -p|--path= -s|--share-name=
                  ref: --disallow-trailing-dot=+
              update: {effect: write}
      queue:
        commands:
          exists list:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --include-metadata --marker= --num-results= --prefix= --show-next-marker
                --timeout= -n|--name=
          generate-sas: {effect: credentials}
          create delete: {effect: write}
          metadata:
            commands:
              show: {effect: read, use: read storage, flags: {text: --account-name= --auth-mode= --timeout= -n|--name=}}
              update: {effect: write}
          policy:
            commands:
              show list: {effect: read, use: read storage, flags: {text: --account-name= -n|--name= -q|--queue-name=}}
              create delete update: {effect: write}
      table:
        commands:
          exists list:
            effect: read
            use: read storage
            flags: {text: --account-name= --auth-mode= --marker= --num-results= --show-next-marker -n|--name=}
          generate-sas: {effect: credentials}
          create delete: {effect: write}
          policy:
            commands:
              show list: {effect: read, use: read storage, flags: {text: --account-name= -n|--name= -t|--table-name=}}
              create delete update: {effect: write}
      entity:
        commands:
          show query:
            effect: read
            use: read storage
            flags:
              text: --account-name= --auth-mode= --filter= --num-results= --partition-key= --row-key= -t|--table-name=
              ref: --marker=+ --select=+
          delete: {effect: write}
      fs:
        commands:
          list show exists list-deleted-path:
            effect: read
            use: read storage
            flags:
              text: >-
                --account-name= --auth-mode= --marker= --num-results= --path-prefix= --prefix= --timeout=
                -f|--file-system= -n|--name=
              ref: --include-metadata=+
          generate-sas: {effect: credentials}
          create delete: {effect: write}
          metadata:
            commands:
              show: {effect: read, use: read storage, flags: {text: --account-name= --auth-mode= --timeout= -n|--name=}}
              update: {effect: write}
          service-properties:
            commands:
              show: {effect: read, use: read storage, flags: {text: --account-name= --auth-mode=}}
              update: {effect: write}
          directory:
            commands:
              exists show list:
                effect: read
                use: read storage
                flags:
                  text: --account-name= --auth-mode= --num-results= --path= --timeout= -f|--file-system= -n|--name=
                  ref: --recursive=+
              generate-sas: {effect: credentials}
              create delete upload download: {effect: write}
              metadata:
                commands:
                  show:
                    effect: read
                    use: read storage
                    flags: {text: --account-name= --auth-mode= --timeout= -f|--file-system= -n|--name=}
          file:
            commands:
              exists show:
                effect: read
                use: read storage
                flags: {text: --account-name= --auth-mode= --timeout= -f|--file-system= -p|--path=}
              list:
                effect: read
                use: read storage
                flags:
                  text: >-
                    --account-name= --auth-mode= --exclude-dir --marker= --num-results= --path= --show-next-marker
                    --timeout= -f|--file-system=
                  ref: --recursive=+
              generate-sas: {effect: credentials}
              create upload download delete: {effect: write}
              metadata:
                commands:
                  show:
                    effect: read
                    use: read storage
                    flags: {text: --account-name= --auth-mode= --timeout= -f|--file-system= -p|--path=}
          access:
            commands:
              show:
                effect: read
                use: read storage
                flags: {text: --account-name= --auth-mode= -f|--file-system= -p|--path=}
              set: {effect: write}
  synapse:
    commands:
      workspace:
        commands:
          show list: {effect: read, use: read, flags: {text: -n|--name=}}
          create update delete: {effect: write}
          key:
            commands:
              list show: {effect: credentials}
          firewall-rule:
            commands:
              list: {effect: read, use: read, flags: {text: --workspace-name=}}
              show: {effect: read, use: read, flags: {text: --workspace-name= -n|--name=}}
              create update delete: {effect: write}
      sql:
        commands:
          pool:
            commands:
              show-connection-string: {effect: credentials}
              list: {effect: read, use: read, flags: {text: --workspace-name=}}
              show: {effect: read, use: read, flags: {text: --workspace-name= -n|--name=}}
              create update delete: {effect: write}
  ppg:
    commands:
      list show:
        effect: read
        use: read
        flags: {ref: --include-colocation-status=+, text: -n|--name|--proximity-placement-group-name=}
      create delete update: {effect: write}
  snapshot:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
      list show: {effect: read, use: read, flags: {text: -n|--name|--snapshot-name=}}
      create delete update: {effect: write}
      grant-access: {effect: credentials}
  vmss:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
      get-os-upgrade-history list list-skus: {effect: read, use: read, flags: {text: -n|--name|--vm-scale-set-name=}}
      list-instances:
        effect: read
        use: read
        flags: {text: --expand= --filter= --resiliency-view --select= -n|--name|--virtual-machine-scale-set-name=}
        when:
          - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
      get-instance-view list-instance-connection-info list-instance-public-ips:
        effect: read
        use: read
        flags: {text: --instance-id= -n|--name=}
      show: {effect: read, use: read, flags: {text: --instance-id= -n|--name=, reveals: -u|--include-user-data}}
      delete start create deallocate reimage restart scale stop update: {effect: write}
      rolling-upgrade:
        commands:
          get-latest:
            effect: read
            use: read
            flags: {text: -n|--name|--vm-scale-set-name|--virtual-machine-scale-set-name=}
          start: {effect: write}
      nic:
        commands:
          list list-vm-nics show:
            effect: read
            use: read
            flags:
              text: >-
                --expand= --instance-id|--virtualmachine-index= --vmss-name|--virtual-machine-scale-set-name=
                -n|--name|--network-interface-name=
            when:
              - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
      run-command:
        commands:
          list show: {effect: credentials}
          invoke: {effect: run}
      extension:
        commands:
          image:
            commands:
              list-names list-versions show:
                effect: read
                use: read
                flags:
                  text: >-
                    --expand= --filter= --orderby= --top= --version= -l|--location= -n|--name|--type=
                    -p|--publisher|--publisher-name=
                when:
                  - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
              list:
                effect: read
                use: read
                flags: {text: --latest --version= -l|--location= -n|--name= -p|--publisher=}
          show list: {effect: read, use: read, flags: {text: --vmss-name= -n|--name=}}
          delete set upgrade: {effect: write}
      lifecycle-hook-event:
        commands:
          list show: {effect: read, use: read, flags: {text: --vmss-name= -n|--name=}}
          update: {effect: write}
      application:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name=}}
          set: {effect: write}
      lifecycle-hook:
        commands:
          show list: {effect: read, use: read, flags: {text: --type= --vmss-name=}}
          update: {effect: write}
      identity encryption:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
  disk-encryption-set:
    commands:
      list list-associated-resources show:
        effect: read
        use: read
        flags: {text: -n|--name|--disk-encryption-set-name=}
      create delete update: {effect: write}
  restore-point:
    commands:
      show:
        effect: read
        use: read
        flags: {text: --collection-name= --expand= --instance-view -n|--name|--restore-point-name=}
      create delete: {effect: write}
      collection:
        commands:
          list list-all show: {effect: read, use: read, flags: {text: --collection-name= --expand= --restore-points}}
          create delete update: {effect: write}
  sig:
    commands:
      list show: {effect: read, use: read, flags: {text: --select= -r|--gallery-name=, ref: --sharing-groups=+}}
      create delete update: {effect: write}
      image-version:
        commands:
          list list-soft-deleted:
            effect: read
            use: read
            flags: {text: --artifact-type= -i|--gallery-image-name|--gallery-image-definition= -r|--gallery-name=}
          show:
            effect: read
            use: read
            flags:
              text: >-
                --expand= -e|--gallery-image-version|--gallery-image-version-name= -i|--gallery-image-definition=
                -r|--gallery-name=
          delete create update: {effect: write}
      gallery-application:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: -n|--name|--application-name|--gallery-application-name= -r|--gallery-name=}
          create delete update: {effect: write}
          version:
            commands:
              list show:
                effect: read
                use: read
                flags:
                  text: >-
                    --application-name|--gallery-application-name= --expand=
                    -n|--name|--version-name|--gallery-application-version-name= -r|--gallery-name=
              create delete update: {effect: write}
      image-definition:
        commands:
          list show:
            effect: read
            use: read
            flags: {text: -i|--gallery-image-name|--gallery-image-definition= -r|--gallery-name=}
          delete update create: {effect: write}
  disk-access:
    commands:
      list show: {effect: read, use: read, flags: {text: -n|--name|--disk-access-name=}}
      create delete update: {effect: write}
  image:
    commands:
      list show: {effect: read, use: read, flags: {text: --expand= -n|--name|--image-name=}}
      create delete update: {effect: write}
  disk:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
      list show: {effect: read, use: read, flags: {text: -n|--name|--disk-name=}}
      create delete update: {effect: write}
      grant-access: {effect: credentials}
  vm:
    commands:
      wait: {effect: read, use: read wait, flags: {text: -n|--name=}}
      list-sizes list-usage list-vm-resize-options list list-skus:
        effect: read
        use: read
        flags:
          ref: --all=+ -z|--zone=+
          text: --vmss= -d|--show-details -l|--location= -n|--name|--vm-name= -r|--resource-type= -s|--size=
      get-instance-view list-ip-addresses: {effect: read, use: read, flags: {text: -n|--name=}}
      show: {effect: read, use: read, flags: {text: -d|--show-details -n|--name=, reveals: -u|--include-user-data}}
      deallocate delete redeploy reimage start stop create resize restart update: {effect: write}
      boot-diagnostics:
        commands:
          get-boot-log: {effect: read, use: read, flags: {text: -n|--name=}}
          get-boot-log-uris: {effect: credentials}
      run-command:
        commands:
          list show: {effect: credentials}
          invoke: {effect: run}
      availability-set:
        commands:
          list list-sizes show:
            effect: read
            use: read
            flags: {text: --expand= -n|--name|--availability-set-name=}
            when:
              - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
          delete update create: {effect: write}
      extension:
        commands:
          show list:
            effect: read
            use: read
            flags: {text: --expand= --instance-view --vm-name= -n|--name=}
            when:
              - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
          delete set: {effect: write}
          image:
            commands:
              list-names list-versions show:
                effect: read
                use: read
                flags:
                  text: >-
                    --expand= --filter= --orderby= --top= --version= -l|--location= -n|--name|--type=
                    -p|--publisher|--publisher-name=
                when:
                  - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
              list:
                effect: read
                use: read
                flags: {text: --latest --version= -l|--location= -n|--name= -p|--publisher=}
      host:
        commands:
          list list-resize-options show:
            effect: read
            use: read
            flags: {text: --expand= --host-group|--host-group-name= -n|--name|--host-name=}
            when:
              - {flag: --expand, not_value: instanceView, adds: reveals, why: may print user data}
          get-instance-view: {effect: read, use: read, flags: {text: --host-group= -n|--name=}}
          delete redeploy resize restart create update: {effect: write}
          group:
            commands:
              list show: {effect: read, use: read, flags: {text: -n|--name|--host-group-name=}}
              get-instance-view: {effect: read, use: read, flags: {text: -n|--name=}}
              delete update create: {effect: write}
      application:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--vm-name|--name=}}
          set: {effect: write}
      image:
        commands:
          list-offers list-publishers list-skus list show:
            effect: read
            use: read
            flags:
              text: >-
                --all --architecture= --edge-zone= --urn= --version= -f|--offer= -l|--location= -p|--publisher=
                -s|--sku=
          terms:
            commands:
              show: {effect: read, use: read, flags: {text: --plan= --urn= -f|--offer= -p|--publisher=}}
      nic:
        commands:
          show list: {effect: read, use: read, flags: {text: --nic= --vm-name=}}
          set: {effect: write}
      unmanaged-disk:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--vm-name|--name=}}
      monitor:
        commands:
          log:
            commands:
              show: {effect: read, use: read, flags: {text: --timespan= -n|--name= -q|--analytics-query=}}
          metrics:
            commands:
              tail list-definitions:
                effect: read
                use: read
                flags:
                  ref: --aggregation=+ --dimension=+ --end-time=+ --metrics|--metric=+ --start-time=+
                  text: --filter= --interval= --metadata --namespace= --offset= --orderby= --top= -n|--name=
      identity encryption:
        commands:
          show: {effect: read, use: read, flags: {text: -n|--name=}}
  capacity:
    commands:
      reservation:
        commands:
          list show:
            effect: read
            use: read
            flags:
              text: --expand= -c|--capacity-reservation-group= -n|--name|--capacity-reservation-name=
              ref: -i|--instance-view=+
          create delete update: {effect: write}
          group:
            commands:
              list show:
                effect: read
                use: read
                flags:
                  text: --resource-ids-only= -i|--instance-view -n|--capacity-reservation-group=
                  ref: --vm-instance=+ --vmss-instance=+
              delete create update: {effect: write}
  sshkey:
    commands:
      list show: {effect: read, use: read, flags: {text: -n|--name|--ssh-public-key-name=}}
      create update delete: {effect: write}
  rest: {effect: network}
  aro:
    commands:
      list: {effect: read, use: read}
      show: {effect: read, use: read, flags: {text: -n|--name=}}
      create update delete: {effect: write}
      get-versions: {effect: read, use: read, flags: {text: -l|--location=}}
      list-credentials get-admin-kubeconfig: {effect: credentials}
  batch:
    commands:
      account:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete: {effect: write}
      location:
        commands:
          quotas:
            commands:
              show: {effect: read, use: read, flags: {text: -l|--location=}}
  compute-fleet:
    commands:
      list: {effect: read, use: read}
      show: {effect: read, use: read, flags: {text: -n|--name|--fleet-name=}}
      create update delete: {effect: write}
  dms:
    commands:
      list: {effect: read, use: read}
      show: {effect: read, use: read, flags: {text: -n|--name=}}
      create delete: {effect: write}
  managedservices:
    commands:
      definition:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: --definition=}}
          create delete: {effect: write}
      assignment:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: --assignment=}}
          create delete: {effect: write}
  maps:
    commands:
      account:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name|--account-name=}}
          create update delete: {effect: write}
  netappfiles:
    commands:
      pool:
        commands:
          list: {effect: read, use: read, flags: {text: -a|--account-name=}}
          show: {effect: read, use: read, flags: {text: -a|--account-name= -n|-p|--name|--pool-name=}}
          create update delete: {effect: write}
      volume:
        commands:
          list: {effect: read, use: read, flags: {text: -a|--account-name= -p|--pool-name=}}
          show: {effect: read, use: read, flags: {text: -a|--account-name= -p|--pool-name= -n|-v|--name|--volume-name=}}
          create update delete: {effect: write}
      snapshot:
        commands:
          list: {effect: read, use: read, flags: {text: -a|--account-name= -p|--pool-name= -v|--volume-name=}}
          show:
            effect: read
            use: read
            flags: {text: -a|--account-name= -p|--pool-name= -n|-s|--name|--snapshot-name= -v|--volume-name=}
          create update delete: {effect: write}
          policy:
            commands:
              list: {effect: read, use: read, flags: {text: -a|--account-name=}}
              show: {effect: read, use: read, flags: {text: -a|--account-name= -n|--name|--snapshot-policy-name=}}
              create update delete: {effect: write}
  relay:
    commands:
      namespace:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          create update delete: {effect: write}
      hyco:
        commands:
          list: {effect: read, use: read, flags: {text: --namespace-name=}}
          show: {effect: read, use: read, flags: {text: -n|--name= --namespace-name=}}
          create update delete: {effect: write}
      wcfrelay:
        commands:
          list: {effect: read, use: read, flags: {text: --namespace-name=}}
          show: {effect: read, use: read, flags: {text: --namespace-name= -n|--name=}}
          create update delete: {effect: write}
  security:
    commands:
      alert:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location=}}
          show: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
          update: {effect: write}
      assessment:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name= --assessed-resource-id=}}
          create delete: {effect: write}
      assessment-metadata workspace-setting:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          create delete: {effect: write}
      sub-assessment:
        commands:
          list: {effect: read, use: read, flags: {text: --assessment-name= --assessed-resource-id=}}
          show: {effect: read, use: read, flags: {text: -n|--name= --assessment-name= --assessed-resource-id=}}
      secure-scores regulatory-compliance-standards task:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
      secure-score-controls:
        commands:
          list: {effect: read, use: read}
      regulatory-compliance-controls:
        commands:
          list: {effect: read, use: read, flags: {text: --standard-name=}}
          show: {effect: read, use: read, flags: {text: -n|--name= --standard-name=}}
      regulatory-compliance-assessments:
        commands:
          list: {effect: read, use: read, flags: {text: --standard-name= --control-name=}}
          show: {effect: read, use: read, flags: {text: -n|--name= --standard-name= --control-name=}}
      pricing:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          create: {effect: write}
      contact:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name|--security-contact-name=}}
          create update delete: {effect: write}
      setting:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name|--setting-name=}}
          create update: {effect: write}
      jit-policy:
        commands:
          list: {effect: read, use: read, flags: {text: -l|--location=}}
          show: {effect: read, use: read, flags: {text: -l|--location= -n|--name=}}
      auto-provisioning-setting:
        commands:
          list: {effect: read, use: read}
          show: {effect: read, use: read, flags: {text: -n|--name=}}
          update: {effect: write}
  signalr:
    commands:
      cors network-rule:
        commands:
          list: {effect: read, use: read, flags: {text: -n|--name=}}
          update: {effect: write}
      custom-domain:
        commands:
          list: {effect: read, use: read, flags: {text: --signalr-name=}}
          show: {effect: read, use: read, flags: {text: --signalr-name= --name=}}
          create update delete: {effect: write}
      replica:
        commands:
          list: {effect: read, use: read, flags: {text: --signalr-name=}}
          show: {effect: read, use: read, flags: {text: --signalr-name= --replica-name=}}
          create update delete: {effect: write}
  pipelines:
    commands:
      runs:
        commands:
          list:
            effect: read
            use: read devops
            flags:
              text: --branch= --top= --query-order= --result= --status= --reason= --requested-for=
              ref: --pipeline-ids=+ --tags=+
          show: {effect: read, use: read devops, flags: {text: --id=, runs: --open}}
      list:
        effect: read
        use: read devops
        flags: {text: --name= --top= --query-order= --repository= --repository-type=}
      build:
        commands:
          list:
            effect: read
            use: read devops
            flags:
              text: --branch= --top= --result= --status= --reason= --requested-for=
              ref: --definition-ids=+ --tags=+
          show: {effect: read, use: read devops, flags: {text: --id=, runs: --open}}
      show: {effect: credentials}
      variable:
        commands:
          list: {effect: credentials}
      variable-group:
        commands:
          list show: {effect: credentials}
      create update delete run: {effect: write}
examples:
  allow:
    - az --version
    - az account show
    - az account list -o table
    - 'az group list --query ''[].name'' -o tsv'
    - az vm list -g shop -d -o table
    - az vm show --resource-group shop --name web-1
    - 'az vm get-instance-view --ids /subscriptions/1/resourceGroups/a /subscriptions/1/resourceGroups/b'
    - az vm delete --help
    - az aks show -g shop -n prod
    - az aks nodepool list -g shop --cluster-name prod
    - az acr repository show-tags -n shop --repository api
    - az keyvault secret list --vault-name shop-prod
    - az storage blob list --account-name logs -c app --auth-mode login
    - az monitor activity-log list -g shop --offset 1h
    - az network nsg rule list -g shop --nsg-name web
    - 'az role assignment list --assignee a@example.com --all'
    - az webapp log tail -g shop -n api
    - az container list -o table
    - az resource list --tag env=prod --out table
    - 'az monitor metrics list --resource web-1 --metric ''Percentage CPU'''
    - az vm list-skus -l westeurope --all --zone -o table
    - az vm wait -g shop -n web-1 --created
    - az config get defaults.group
    - az resource show --ids /subscriptions/1/resourceGroups/shop/providers/Microsoft.Web/sites/api -o table
    - az containerapp show -g shop -n api --query properties.configuration.ingress.fqdn -o tsv
    - az network vpn-connection show -g shop -n office --query connectionStatus
    - az network express-route list --query '[].[name,provisioningState]' -o table
    - az monitor autoscale show -g shop -n web --query profiles
    - az containerapp show --help
    - az VM List
    - az aro list
    - az security alert list
    - az monitor app-insights query --app shop --analytics-query requests
    - az pipelines runs list --top 5
  refuse:
    - az vm delete -g shop -n list
    - az vm --query delete list
    - az vm delete -g shop -n --help
    - az vm list --debug
    - az vm list --deb
    - 'az vm list -g @/home/user/.azure/msal_token_cache.json'
    - 'az vm list --resource-group=@args'
    - az vm show -g shop -n web-1 --include-user-data
    - az account get-access-token
    - az account list --refresh
    - az aks get-credentials -g shop -n prod
    - az keyvault secret show --vault-name shop --name db
    - 'az keyvault secret list --vault-name example.com/'
    - 'az keyvault secret list --id https://example.com'
    - az storage account keys list -n logs
    - 'az storage blob list -c app --account-name example.com/'
    - 'az storage blob list -c app --blob-endpoint https://example.com'
    - az storage message get -q jobs
    - az acr credential show -n shop
    - az redis list-keys -g shop -n cache
    - az webapp config appsettings list -g shop -n api
    - az containerapp show -g shop -n api
    - az container list -o table -o json
    - 'az rest --url https://example.com'
    - az some-extension --help
    - az config get
    - az config get storage.key
    - az config get core.output storage.key
    - az deployment group show -g shop -n main --query properties.outputs.adminPassword
    - az resource show -g shop -n api --resource-type Microsoft.ContainerInstance/containerGroups
    - az resource show -g shop -n office --resource-type Microsoft.Network/connections --query properties -o table
    - az network vpn-connection show -g shop -n office -o table
    - az network express-route list -o table
    - az network express-route peering list -g shop --circuit-name dc1 -o table
    - az monitor autoscale list -g shop
    - yes | az aks list
    - az keyvault secret SHOW --vault-name shop -n db
    - az aro list-credentials -n a -g b
    - az monitor app-insights component show --app shop
    - az pipelines runs show --id 1 --open
    - az pipelines runs list --org example.com
    - az pipelines run --id 1
