name: aws
summary: Manages Amazon Web Services
source: 'aws-cli 2.36.47, its command tables and botocore service models'
syntax: exact
needs: network
keys: >-
  ~/.aws $AWS_CONFIG_FILE $AWS_SHARED_CREDENTIALS_FILE $AWS_WEB_IDENTITY_TOKEN_FILE
  $AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE
caches: '~/.aws/cli/cache ~/.aws/sso/cache ~/.aws/login/cache'
secrets:
  - --password=
  - --old-password=
  - --new-password=
  - --master-user-password=
  - --secret-string=
  - --secret-binary=
  - --client-secret=
  - --auth-token=
  - --access-token=
  - --refresh-token=
  - --web-identity-token=
  - --saml-assertion=
  - --sse-c-key=
  - --sse-customer-key=
  - --plaintext=
  - ssm put-parameter --value=
env:
  safe: AWS_REGION AWS_DEFAULT_REGION AWS_PROFILE AWS_DEFAULT_PROFILE AWS_DEFAULT_OUTPUT AWS_MAX_ATTEMPTS AWS_RETRY_MODE
  uses: >-
    AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_SECURITY_TOKEN AWS_CREDENTIAL_EXPIRATION
    AWS_ACCOUNT_ID AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_CA_BUNDLE AWS_ROLE_ARN AWS_ROLE_SESSION_NAME
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_* AWS_EC2_METADATA_* AWS_METADATA_SERVICE_* AWS_ENDPOINT_URL*
    AWS_IGNORE_CONFIGURED_ENDPOINT_URLS AWS_USE_FIPS_ENDPOINT AWS_USE_DUALSTACK_ENDPOINT
  unsafe: >-
    AWS_PAGER AWS_DATA_PATH AWS_CLI_AUTO_PROMPT AWS_CLI_HISTORY_FILE AWS_CSM_* AWS_CREDENTIAL_FILE
    AWS_LOGIN_CACHE_DIRECTORY
facts:
  profile:
    flag: --profile
    variables: AWS_PROFILE AWS_DEFAULT_PROFILE
    default: default
    unknown_with: [--endpoint-url]
    overridden_by: AWS_ACCESS_KEY_ID AWS_WEB_IDENTITY_TOKEN_FILE
flags: {text: --version}
when:
  - {flag: --version, effect: read}
# Any value may be a file:// reference, so values are `ref`. The global flags are taken out first, wherever they stand,
# even in the place of a value.
global:
  flags:
    text: >-
      --region= --profile= --output= --color= --no-paginate --no-cli-pager --no-cli-auto-prompt --no-sign-request
      --cli-read-timeout= --cli-connect-timeout= --cli-binary-format= --cli-error-format=
    selector: --query=
    connects: --endpoint-url=
    reveals: --debug
    opaque: --no-verify-ssl --ca-bundle= --cli-auto-prompt
  when:
    - {argument: --*, adds: opaque, why: may be read as a flag}
    - argument: '*fileb://* *file://*$* *file://~[!/]* *@=* *@[[:space:]]*=*file*'
      adds: opaque
      why: loads a file that cannot be checked
    - {operand: help, effect: read, operands: text}
groups:
  call:
    flags:
      ref: --starting-token= --max-items= --page-size= --next-token= --max-results=
      text: '--generate-cli-skeleton=?'
      opaque: --cli-input-json= --cli-input-yaml=
    when:
      - {not_operand: help, adds: opaque, why: is not a known operand}
  # For output that holds secrets. This refuses the ways to take a whole object, and each command names what to avoid.
  fields:
    when:
      - flag: --query
        value: '*[@"|&]* \** *[!\[]\** *\*[!\]]* *[.[:space:]]\[\**'
        adds: reveals
        why: may print whole objects, with their secrets
  # For writes that print the whole resource, with the environment variables that it had.
  echo:
    when:
      - {no_operand: help, adds: reveals, why: prints environment variables}
  transfer:
    flags:
      text: >-
        --recursive --dryrun --delete --force --quiet --only-show-errors --no-progress --exclude= --include= --acl=
        --storage-class= --content-type= --cache-control= --metadata= --sse-kms-key-id=
commands:
  accessanalyzer:
    commands:
      ? >-
        check-access-not-granted check-no-new-access check-no-public-access get-access-preview get-analyzed-resource
        get-analyzer get-archive-rule get-finding get-finding-recommendation get-finding-v2 get-findings-statistics
        get-generated-policy list-access-preview-findings list-access-previews list-analyzed-resources list-analyzers
        list-archive-rules list-findings list-findings-v2 list-policy-generations list-tags-for-resource validate-policy
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --access=+ --access-preview-id= --analyzer-arn= --analyzer-name= --existing-policy-document= --filter= --id=
            --job-id= --locale= --new-policy-document= --policy-document= --policy-type= --principal-arn=
            --resource-arn= --resource-type= --rule-name= --sort= --type= --validate-policy-resource-type=
          text: >-
            --include-resource-placeholders --include-service-level-template --no-include-resource-placeholders
            --no-include-service-level-template
      cancel-* create-* delete-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  account:
    commands:
      ? >-
        get-account-information get-alternate-contact get-contact-information get-gov-cloud-account-information
        get-primary-email get-primary-email-update-status get-region-opt-status list-regions
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --alternate-contact-type= --region-name= --region-opt-status-contains=+ --standard-account-id=
      delete-* disable-* enable-* put-* start-*: {effect: write}
      help: {effect: read}
  acm:
    commands:
      ? >-
        describe-acme-account describe-acme-domain-validation describe-acme-endpoint
        describe-acme-external-account-binding describe-certificate get-account-configuration get-certificate
        list-acme-accounts list-acme-domain-validations list-acme-endpoints list-acme-external-account-bindings
        list-certificate-domain-validations list-certificates list-tags-for-certificate list-tags-for-resource
        search-certificates
      : effect: read
        use: call
        operands: text
        flags:
          connects: --account-url=
          ref: >-
            --acme-domain-validation-arn= --acme-endpoint-arn= --acme-external-account-binding-arn= --certificate-arn=
            --certificate-key-pair-origins=+ --certificate-statuses=+ --filter-statement= --includes= --resource-arn=
            --sort-by= --sort-order=
      wait:
        commands:
          ? >-
            acme-domain-validation-deleted acme-domain-validation-validated acme-endpoint-active acme-endpoint-deleted
            certificate-validated
          : effect: read
            use: call
            operands: text
            flags: {ref: --acme-domain-validation-arn= --acme-endpoint-arn= --certificate-arn=}
      export-certificate get-acme-external-account-binding-credentials: {effect: credentials}
      add-* create-* delete-* put-* remove-* revoke-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  acm-pca:
    commands:
      ? >-
        describe-certificate-authority describe-certificate-authority-audit-report get-certificate
        get-certificate-authority-certificate get-certificate-authority-csr get-policy list-certificate-authorities
        list-permissions list-tags
      : effect: read
        use: call
        operands: text
        flags:
          ref: --audit-report-id= --certificate-arn= --certificate-authority-arn= --resource-arn= --resource-owner=
      wait:
        commands:
          audit-report-created certificate-authority-csr-created certificate-issued:
            effect: read
            use: call
            operands: text
            flags: {ref: --audit-report-id= --certificate-arn= --certificate-authority-arn=}
      create-* delete-* put-* restore-* revoke-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  amplify:
    commands:
      ? >-
        get-backend-environment get-domain-association list-artifacts list-backend-environments list-domain-associations
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --app-id= --branch-name= --domain-name= --environment-name= --job-id= --resource-arn=}
      ? >-
        create-deployment create-webhook get-app get-artifact-url get-branch get-job get-webhook list-apps list-branches
        list-jobs list-webhooks
      : {effect: credentials}
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  apigateway:
    commands:
      ? >-
        get-account get-authorizer get-authorizers get-base-path-mapping get-base-path-mappings get-client-certificate
        get-client-certificates get-deployment get-deployments get-documentation-part get-documentation-parts
        get-documentation-version get-documentation-versions get-domain-name get-domain-name-access-associations
        get-domain-names get-gateway-response get-gateway-responses get-integration get-integration-response get-method
        get-method-response get-model get-model-template get-models get-request-validator get-request-validators
        get-resource get-resources get-rest-api get-rest-apis get-sdk-type get-sdk-types get-stage get-stages get-tags
        get-usage get-usage-plan get-usage-plans get-vpc-link get-vpc-links
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --authorizer-id= --base-path= --client-certificate-id= --deployment-id= --documentation-part-id=
            --documentation-version= --domain-name= --domain-name-id= --embed=+ --end-date= --http-method= --id=
            --key-id= --limit= --location-status= --model-name= --name-query= --path= --position=
            --request-validator-id= --resource-arn= --resource-id= --resource-owner= --response-type= --rest-api-id=
            --stage-name= --start-date= --status-code= --type= --usage-plan-id= --vpc-link-id=
          text: --flatten --no-flatten
      get-api-key get-api-keys:
        effect: read
        use: call
        operands: text
        flags:
          ref: --api-key= --customer-id= --limit= --name-query= --position=
          reveals: --include-value --include-values
          text: --no-include-value --no-include-values
      create-api-key create-usage-plan-key get-usage-plan-key get-usage-plan-keys update-api-key: {effect: credentials}
      get-export get-sdk create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  apigatewayv2:
    commands:
      ? >-
        get-api get-api-mapping get-api-mappings get-apis get-authorizer get-authorizers get-deployment get-deployments
        get-domain-name get-domain-names get-integration get-integration-response get-integration-responses
        get-integrations get-model get-model-template get-models get-portal get-portal-product
        get-portal-product-sharing-policy get-product-page get-product-rest-endpoint-page get-route get-route-response
        get-route-responses get-routes get-routing-rule list-routing-rules get-stage get-stages get-tags get-vpc-link
        get-vpc-links list-portal-products list-portals list-product-pages list-product-rest-endpoint-pages
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --api-id= --api-mapping-id= --authorizer-id= --deployment-id= --domain-name= --domain-name-id=
            --include-raw-display-content= --integration-id= --integration-response-id= --model-id= --portal-id=
            --portal-product-id= --product-page-id= --product-rest-endpoint-page-id= --resource-arn= --resource-owner=
            --resource-owner-account-id= --route-id= --route-response-id= --routing-rule-id= --stage-name=
            --vpc-link-id=
      create-* delete-* disable-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  appconfig:
    commands:
      ? >-
        get-account-settings get-application get-configuration-profile get-deployment get-deployment-strategy
        get-environment get-experiment-definition get-experiment-run get-extension get-extension-association
        list-applications list-configuration-profiles list-deployment-strategies list-deployments list-environments
        list-experiment-definitions list-experiment-run-events list-experiment-runs list-extension-associations
        list-extensions list-hosted-configuration-versions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-id= --application-identifier= --configuration-profile-id= --configuration-profile-identifier=
            --deployment-number= --deployment-strategy-id= --environment-id= --environment-identifier=
            --experiment-definition-identifier= --extension-association-id= --extension-identifier=
            --extension-version-number= --name= --resource-arn= --resource-identifier= --run= --status= --type=
            --version-label= --version-number=
      wait:
        commands:
          deployment-complete environment-ready-for-deployment:
            effect: read
            use: call
            operands: text
            flags: {ref: --application-id= --deployment-number= --environment-id=}
      get-configuration get-hosted-configuration-version create-* delete-* start-* stop-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  application-autoscaling:
    commands:
      ? >-
        describe-scalable-targets describe-scaling-activities describe-scaling-policies describe-scheduled-actions
        get-predictive-scaling-forecast list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --end-time= --policy-name= --policy-names=+ --resource-arn= --resource-id= --resource-ids=+
            --scalable-dimension= --scheduled-action-names=+ --service-namespace= --start-time=
          text: --include-not-scaled-activities --no-include-not-scaled-activities
      delete-* deregister-* put-* register-* tag-* untag-*: {effect: write}
      help: {effect: read}
  apprunner:
    commands:
      ? >-
        describe-auto-scaling-configuration describe-custom-domains describe-observability-configuration
        describe-vpc-connector describe-vpc-ingress-connection list-auto-scaling-configurations list-connections
        list-observability-configurations list-operations list-services list-services-for-auto-scaling-configuration
        list-tags-for-resource list-vpc-connectors list-vpc-ingress-connections
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --auto-scaling-configuration-arn= --auto-scaling-configuration-name= --connection-name= --filter=
            --observability-configuration-arn= --observability-configuration-name= --resource-arn= --service-arn=
            --vpc-connector-arn= --vpc-ingress-connection-arn=
          text: --latest-only --no-latest-only
      describe-service: {effect: credentials}
      associate-* create-* delete-* disassociate-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  appsync:
    commands:
      ? >-
        get-api get-api-association get-api-cache get-channel-namespace get-data-source get-data-source-introspection
        get-domain-name get-function get-graphql-api get-resolver get-schema-creation-status get-source-api-association
        get-type list-apis list-channel-namespaces list-data-sources list-domain-names list-functions list-graphql-apis
        list-resolvers list-resolvers-by-function list-source-api-associations list-tags-for-resource list-types
        list-types-by-association
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --api-id= --api-type= --association-id= --domain-name= --field-name= --format= --function-id=
            --introspection-id= --merged-api-identifier= --name= --owner= --resource-arn= --type-name=
          text: --include-models-sdl --no-include-models-sdl
      create-api-key get-graphql-api-environment-variables list-api-keys update-api-key: {effect: credentials}
      get-introspection-schema associate-* create-* delete-* disassociate-* put-* start-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  athena:
    commands:
      ? >-
        batch-get-named-query batch-get-prepared-statement batch-get-query-execution get-calculation-execution
        get-calculation-execution-code get-calculation-execution-status get-capacity-assignment-configuration
        get-capacity-reservation get-data-catalog get-database get-named-query get-notebook-metadata
        get-prepared-statement get-query-execution get-query-results get-query-runtime-statistics get-session
        get-session-status get-table-metadata get-work-group list-application-dpu-sizes list-calculation-executions
        list-capacity-reservations list-data-catalogs list-databases list-engine-versions list-executors
        list-named-queries list-notebook-metadata list-notebook-sessions list-prepared-statements list-query-executions
        list-sessions list-table-metadata list-tags-for-resource list-work-groups
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --calculation-execution-id= --capacity-reservation-name= --catalog-name= --database-name=
            --executor-state-filter= --expression= --filters= --name= --named-query-id= --named-query-ids=+
            --notebook-id= --prepared-statement-names=+ --query-execution-id= --query-execution-ids=+
            --query-result-type= --resource-arn= --session-id= --state-filter= --statement-name= --table-name=
            --work-group=
      create-presigned-notebook-url get-resource-dashboard get-session-endpoint: {effect: credentials}
      cancel-* create-* delete-* put-* start-* stop-* tag-* terminate-* untag-* update-*: {effect: write}
      help: {effect: read}
  autoscaling:
    commands:
      ? >-
        describe-account-limits describe-adjustment-types describe-auto-scaling-groups describe-auto-scaling-instances
        describe-auto-scaling-notification-types describe-instance-refreshes describe-lifecycle-hook-types
        describe-lifecycle-hooks describe-load-balancer-target-groups describe-load-balancers
        describe-metric-collection-types describe-notification-configurations describe-policies
        describe-scaling-activities describe-scaling-process-types describe-scheduled-actions describe-tags
        describe-termination-policy-types describe-traffic-sources describe-warm-pool get-predictive-scaling-forecast
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --activity-ids=+ --auto-scaling-group-name= --auto-scaling-group-names=+ --end-time= --filters=+
            --instance-ids=+ --instance-refresh-ids=+ --lifecycle-hook-names=+ --max-records= --policy-name=
            --policy-names=+ --policy-types=+ --scheduled-action-names=+ --start-time= --traffic-source-type=
          text: --include-deleted-groups --include-instances --no-include-deleted-groups --no-include-instances
      describe-launch-configurations: {effect: credentials}
      attach-* cancel-* create-* delete-* detach-* disable-* enable-* put-* set-* start-* terminate-* update-*:
        effect: write
      help: {effect: read}
  backup:
    commands:
      ? >-
        describe-backup-access-point describe-backup-job describe-backup-vault describe-copy-job describe-framework
        describe-global-settings describe-protected-resource describe-recovery-point describe-region-settings
        describe-report-job describe-report-plan describe-restore-job describe-scan-job get-backup-plan
        get-backup-plan-from-json get-backup-plan-from-template get-backup-selection get-backup-vault-access-policy
        get-backup-vault-notifications get-legal-hold get-pitr-malware-scan-results get-recovery-point-index-details
        get-recovery-point-restore-metadata get-restore-job-metadata get-restore-testing-inferred-metadata
        get-restore-testing-plan get-restore-testing-selection get-supported-resource-types get-tiering-configuration
        list-backup-access-points list-backup-access-points-by-recovery-point list-backup-access-points-by-resource
        list-backup-job-summaries list-backup-jobs list-backup-plan-templates list-backup-plan-versions
        list-backup-plans list-backup-selections list-backup-vaults list-copy-job-summaries list-copy-jobs
        list-frameworks list-indexed-recovery-points list-legal-holds list-protected-resources
        list-protected-resources-by-backup-vault list-recovery-points-by-backup-vault list-recovery-points-by-legal-hold
        list-recovery-points-by-resource list-report-jobs list-report-plans list-restore-access-backup-vaults
        list-restore-job-summaries list-restore-jobs list-restore-jobs-by-protected-resource list-restore-testing-plans
        list-restore-testing-selections list-scan-job-summaries list-scan-jobs list-tags list-tiering-configurations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --access-point-arn= --account-id= --aggregation-period= --backup-job-id= --backup-plan-id=
            --backup-plan-template-id= --backup-plan-template-json= --backup-vault-account-id= --backup-vault-name=
            --by-account-id= --by-backup-plan-id= --by-backup-vault-name= --by-complete-after= --by-complete-before=
            --by-created-after= --by-created-before= --by-creation-after= --by-creation-before=
            --by-destination-vault-arn= --by-malware-scanner= --by-message-category= --by-parent-job-id=
            --by-parent-recovery-point-arn= --by-recovery-point-arn= --by-recovery-point-creation-date-after=
            --by-recovery-point-creation-date-before= --by-report-plan-name= --by-resource-arn= --by-resource-type=
            --by-restore-testing-plan-arn= --by-scan-result-status= --by-source-recovery-point-arn= --by-state=
            --by-status= --by-vault-type= --copy-job-id= --created-after= --created-before= --framework-name=
            --index-status= --legal-hold-id= --malware-scanner= --max-scheduled-runs-preview= --message-category=
            --recovery-point-arn= --report-job-id= --report-plan-name= --resource-arn= --resource-type=
            --restore-job-id= --restore-testing-plan-name= --restore-testing-selection-name= --scan-end-time=
            --scan-job-id= --scan-result-status= --selection-id= --source-resource-arn= --state=
            --tiering-configuration-name= --version-id=
          text: >-
            --by-shared --include-deleted --managed-by-aws-backup-only --no-by-shared --no-include-deleted
            --no-managed-by-aws-backup-only
      associate-* cancel-* create-* delete-* disassociate-* put-* revoke-* start-* stop-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  batch:
    commands:
      ? >-
        describe-compute-environments describe-consumable-resource describe-job-queues describe-quota-share
        describe-scheduling-policies describe-service-environments get-job-queue-snapshot list-consumable-resources
        list-jobs list-jobs-by-consumable-resource list-quota-shares list-scheduling-policies list-service-jobs
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --arns=+ --array-job-id= --compute-environments=+ --consumable-resource= --filters=+ --job-queue=
            --job-queues=+ --job-status= --multi-node-job-id= --quota-share-arn= --resource-arn=
            --service-environments=+
      describe-job-definitions describe-jobs describe-service-job: {effect: credentials}
      cancel-* create-* delete-* deregister-* register-* tag-* terminate-* untag-* update-*: {effect: write}
      help: {effect: read}
  bedrock:
    commands:
      ? >-
        get-account-data-retention get-advanced-prompt-optimization-job get-custom-model get-custom-model-deployment
        get-evaluation-job get-foundation-model get-foundation-model-availability get-guardrail get-imported-model
        get-inference-profile get-marketplace-model-endpoint get-model-copy-job get-model-customization-job
        get-model-import-job get-model-invocation-job get-model-invocation-logging-configuration get-prompt-router
        get-provisioned-model-throughput get-resource-policy get-use-case-for-model-access
        list-advanced-prompt-optimization-jobs list-custom-model-deployments list-custom-models
        list-enforced-guardrails-configuration list-evaluation-jobs list-foundation-models list-guardrails
        list-imported-models list-inference-profiles list-marketplace-model-endpoints list-model-copy-jobs
        list-model-customization-jobs list-model-import-jobs list-model-invocation-jobs list-prompt-routers
        list-provisioned-model-throughputs list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-type-equals= --base-model-arn-equals= --by-customization-type= --by-inference-type=
            --by-output-modality= --by-provider= --created-after= --created-before= --creation-time-after=
            --creation-time-before= --custom-model-deployment-identifier= --endpoint-arn= --foundation-model-arn-equals=
            --guardrail-identifier= --guardrail-version= --inference-profile-identifier= --job-arn= --job-identifier=
            --model-arn-equals= --model-id= --model-identifier= --model-source-equals= --model-status= --name-contains=
            --prompt-router-arn= --provisioned-model-id= --resource-arn= --sort-by= --sort-order=
            --source-account-equals= --source-model-arn-equals= --status-equals= --submit-time-after=
            --submit-time-before= --target-model-name-contains= --type= --type-equals=
          text: --is-owned --no-is-owned
      list-foundation-model-agreement-offers: {effect: credentials}
      cancel-* create-* delete-* deregister-* put-* register-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  budgets:
    commands:
      ? >-
        describe-budget describe-budget-action describe-budget-action-histories describe-budget-actions-for-account
        describe-budget-actions-for-budget describe-budget-notifications-for-account describe-budget-performance-history
        describe-budgets describe-notifications-for-budget describe-subscribers-for-notification list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: --account-id= --action-id= --budget-name= --notification= --resource-arn= --time-period=
          text: --no-show-filter-expression --show-filter-expression
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  ce:
    commands:
      ? >-
        describe-cost-category-definition get-anomalies get-anomaly-monitors get-anomaly-subscriptions
        get-approximate-usage-records get-commitment-purchase-analysis get-cost-and-usage get-cost-and-usage-comparisons
        get-cost-and-usage-with-resources get-cost-categories get-cost-comparison-drivers get-cost-forecast
        get-dimension-values get-reservation-purchase-recommendation get-rightsizing-recommendation
        get-savings-plan-purchase-recommendation-details get-savings-plans-purchase-recommendation get-tags
        get-usage-forecast list-commitment-purchase-analyses list-cost-allocation-tag-backfill-history
        list-cost-allocation-tags list-cost-category-definitions list-cost-category-resource-associations
        list-savings-plans-purchase-recommendation-generation list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --account-scope= --analysis-id= --analysis-ids=+ --analysis-status= --approximation-dimension=
            --baseline-time-period= --billing-view-arn= --comparison-time-period= --configuration= --context=
            --cost-category-arn= --cost-category-name= --date-interval= --dimension= --effective-on= --feedback=
            --filter= --generation-status= --granularity= --group-by=+ --lookback-period-in-days= --metric=
            --metric-for-comparison= --metrics=+ --monitor-arn= --monitor-arn-list=+ --next-page-token=
            --payment-option= --prediction-interval-level= --recommendation-detail-id= --recommendation-ids=+
            --resource-arn= --savings-plans-type= --search-string= --service= --service-specification= --services=+
            --sort-by=+ --status= --subscription-arn-list=+ --supported-resource-types=+ --tag-key= --tag-keys=+
            --term-in-years= --time-period= --total-impact= --type=
      ? >-
        get-reservation-coverage get-reservation-utilization get-savings-plans-coverage get-savings-plans-utilization
        get-savings-plans-utilization-details
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --data-type=+ --filter= --granularity= --group-by=+ --metrics=+ --next-page-token= --sort-by= --time-period=
      create-* delete-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cloud9:
    commands:
      ? >-
        describe-environment-memberships describe-environment-status describe-environments list-environments
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --environment-id= --environment-ids=+ --permissions=+ --resource-arn= --user-arn=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cloudformation:
    commands:
      ? >-
        batch-describe-type-configurations describe-account-limits describe-change-set describe-change-set-hooks
        describe-events describe-generated-template describe-organizations-access describe-publisher
        describe-resource-scan describe-stack-drift-detection-status describe-stack-events describe-stack-instance
        describe-stack-refactor describe-stack-resource describe-stack-resource-drifts describe-stack-resources
        describe-stack-set describe-stack-set-operation describe-stacks describe-type describe-type-registration
        get-generated-template get-hook-result get-stack-policy get-template get-template-summary list-change-sets
        list-exports list-generated-templates list-hook-results list-imports list-resource-scan-related-resources
        list-resource-scan-resources list-resource-scans list-stack-instance-resource-drifts list-stack-refactor-actions
        list-stack-refactors list-stack-resources list-stack-set-auto-deployment-targets list-stack-set-operations
        list-stack-sets list-stacks list-type-registrations list-type-versions list-types validate-template
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --arn= --call-as= --change-set-name= --deprecated-status= --execution-status-filter=+ --export-name=
            --filters= --format= --generated-template-name= --hook-result-id= --logical-resource-id= --operation-id=
            --physical-resource-id= --provisioning-type= --public-version-number= --publisher-id=
            --registration-status-filter= --registration-token= --resource-identifier= --resource-scan-id=
            --resource-type-prefix= --resources=+ --scan-type-filter= --stack-drift-detection-id=
            --stack-instance-account= --stack-instance-region= --stack-instance-resource-drift-statuses=+ --stack-name=
            --stack-refactor-id= --stack-resource-drift-status-filters=+ --stack-set-name= --stack-status-filter=+
            --status= --tag-key= --tag-value= --target-id= --target-type= --template-body= --template-stage=
            --template-summary-config= --type= --type-arn= --type-configuration-identifiers=+ --type-name= --version-id=
            --visibility=
          text: --include-property-values --no-include-property-values
          connects: --template-url=
      list-stack-instances list-stack-set-operation-results:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --call-as= --filters=+ --operation-id= --stack-instance-account= --stack-instance-region= --stack-set-name=
      wait:
        commands:
          ? >-
            change-set-create-complete stack-create-complete stack-delete-complete stack-exists stack-import-complete
            stack-refactor-create-complete stack-refactor-execute-complete stack-rollback-complete stack-update-complete
            type-registration-complete
          : effect: read
            use: call
            operands: text
            flags:
              ref: --change-set-name= --registration-token= --stack-name= --stack-refactor-id=
              text: --include-property-values --no-include-property-values
      cancel-* create-* delete-* deregister-* register-* set-* start-* stop-* update-*: {effect: write}
      create-stack update-stack: {effect: write}
      deploy:
        effect: write
        also: aws cloudformation create-stack
        when:
          - {also: aws cloudformation update-stack}
      help: {effect: read}
  cloudfront:
    commands:
      ? >-
        describe-connection-function describe-function describe-key-value-store get-anycast-ip-list get-cache-policy
        get-cache-policy-config get-cloud-front-origin-access-identity get-cloud-front-origin-access-identity-config
        get-connection-group get-connection-group-by-routing-endpoint get-continuous-deployment-policy
        get-continuous-deployment-policy-config get-distribution-tenant get-distribution-tenant-by-domain
        get-field-level-encryption get-field-level-encryption-config get-field-level-encryption-profile
        get-field-level-encryption-profile-config get-invalidation get-invalidation-for-distribution-tenant
        get-key-group get-key-group-config get-managed-certificate-details get-monitoring-subscription
        get-origin-access-control get-origin-access-control-config get-origin-request-policy
        get-origin-request-policy-config get-public-key get-public-key-config get-realtime-log-config
        get-resource-policy get-response-headers-policy get-response-headers-policy-config get-streaming-distribution
        get-streaming-distribution-config get-trust-store get-vpc-origin list-anycast-ip-lists list-cache-policies
        list-cloud-front-origin-access-identities list-conflicting-aliases list-connection-functions
        list-connection-groups list-continuous-deployment-policies list-distribution-tenants
        list-distribution-tenants-by-customization list-distributions-by-cache-policy-id list-distributions-by-key-group
        list-distributions-by-origin-request-policy-id list-distributions-by-owned-resource
        list-distributions-by-response-headers-policy-id list-distributions-by-vpc-origin-id list-domain-conflicts
        list-field-level-encryption-configs list-field-level-encryption-profiles list-functions list-invalidations
        list-invalidations-for-distribution-tenant list-key-groups list-key-value-stores list-origin-access-controls
        list-origin-request-policies list-public-keys list-realtime-log-configs list-response-headers-policies
        list-streaming-distributions list-tags-for-resource list-trust-stores list-vpc-origins
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alias= --anycast-ip-list-id= --arn= --association-filter= --cache-policy-id= --certificate-arn=
            --connection-function-identifier= --connection-mode= --distribution-id= --distribution-tenant-id= --domain=
            --domain-control-validation-resource= --id= --identifier= --key-group-id= --marker= --name=
            --origin-request-policy-id= --realtime-log-config-arn= --realtime-log-config-name= --resource=
            --resource-arn= --response-headers-policy-id= --routing-endpoint= --stage= --status=
            --trust-store-identifier= --type= --vpc-origin-id= --web-acl-arn= --web-acl-id=
      wait:
        commands:
          ? >-
            distribution-deployed invalidation-completed invalidation-for-distribution-tenant-completed
            streaming-distribution-deployed
          : {effect: read, use: call, operands: text, flags: {ref: --distribution-id= --distribution-tenant-id= --id=}}
      get-connection-function get-function associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*:
        effect: write
      ? >-
        list-distributions list-distributions-by-anycast-ip-list-id list-distributions-by-connection-function
        list-distributions-by-connection-mode list-distributions-by-realtime-log-config
        list-distributions-by-trust-store list-distributions-by-web-acl-id
      : effect: read
        use: call fields
        flags:
          ref: >-
            --anycast-ip-list-id= --connection-function-identifier= --connection-mode= --marker=
            --realtime-log-config-arn= --realtime-log-config-name= --trust-store-identifier= --web-acl-id=
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints the secret headers sent to origins
            instead: add `--query 'DistributionList.Items[].[Id,DomainName,Status,Aliases.Items]'`
          - {flag: --query, value: '*Origins*', adds: reveals, why: may print the secret headers sent to origins}
          - flag: --query
            not_value: >-
              DistributionList.Items\[\].?* DistributionList.Items\[[0-9*]\].?* DistributionList.Items\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print the secret headers sent to origins
      get-distribution:
        effect: read
        use: call fields
        flags: {ref: --id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints the secret headers sent to origins
            instead: add `--query 'Distribution.[Id,DomainName,Status]'`
          - flag: --query
            value: '*Origins* *Config *Config[!.]*'
            adds: reveals
            why: may print the secret headers sent to origins
          - flag: --query
            not_value: Distribution.?* ETag
            adds: reveals
            why: may print the secret headers sent to origins
      get-distribution-config:
        effect: read
        use: call fields
        flags: {ref: --id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints the secret headers sent to origins
            instead: add `--query 'DistributionConfig.[Enabled,Aliases,DefaultCacheBehavior]'`
          - {flag: --query, value: '*Origins*', adds: reveals, why: may print the secret headers sent to origins}
          - flag: --query
            not_value: DistributionConfig.?* ETag
            adds: reveals
            why: may print the secret headers sent to origins
      sign: {effect: credentials}
      help: {effect: read}
  cloudtrail:
    commands:
      ? >-
        describe-query describe-trails get-channel get-dashboard get-event-configuration get-event-data-store
        get-event-selectors get-import get-insight-selectors get-query-results get-resource-policy get-trail
        get-trail-status list-channels list-dashboards list-event-data-stores list-import-failures list-imports
        list-insights-data list-insights-metric-data list-public-keys list-queries list-tags list-trails lookup-events
        search-sample-queries
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --channel= --dashboard-id= --data-type= --destination= --dimensions= --end-time= --error-code=
            --event-category= --event-data-store= --event-data-store-owner-account-id= --event-name= --event-source=
            --import-id= --import-status= --insight-source= --insight-type= --lookup-attributes=+ --max-query-results=
            --name= --name-prefix= --period= --query-alias= --query-id= --query-status= --refresh-id= --resource-arn=
            --resource-id-list=+ --search-phrase= --start-time= --trail-name= --trail-name-list=+ --type=
          text: --include-shadow-trails --no-include-shadow-trails
      ? >-
        add-* cancel-* create-* delete-* deregister-* disable-* enable-* put-* register-* remove-* restore-* start-*
        stop-* update-*
      : {effect: write}
      help: {effect: read}
  cloudwatch:
    commands:
      ? >-
        describe-alarm-contributors describe-alarm-history describe-alarms describe-alarms-for-metric
        describe-anomaly-detectors describe-insight-rules get-alarm-mute-rule get-dashboard get-dataset
        get-insight-rule-report get-metric-data get-metric-statistics get-metric-stream get-metric-widget-image
        get-o-tel-enrichment list-alarm-mute-rules list-dashboards list-managed-insight-rules list-metric-streams
        list-metrics list-tags-for-resource get-otel-enrichment
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --action-prefix= --alarm-contributor-id= --alarm-mute-rule-name= --alarm-name= --alarm-name-prefix=
            --alarm-names=+ --alarm-types=+ --anomaly-detector-ids=+ --anomaly-detector-types=+
            --children-of-alarm-name= --dashboard-name= --dashboard-name-prefix= --dataset-identifier= --dimensions=+
            --end-date= --end-time= --extended-statistic= --extended-statistics=+ --history-item-type= --label-options=
            --max-contributor-count= --max-datapoints= --max-records= --metric-data-queries=+ --metric-name=
            --metric-widget= --metrics=+ --name= --namespace= --order-by= --output-format= --owning-account=
            --parents-of-alarm-name= --period= --recently-active= --resource-arn= --rule-name= --scan-by= --start-date=
            --start-time= --state-value= --statistic= --statistics=+ --statuses=+ --unit=
          text: --include-linked-accounts --no-include-linked-accounts
      wait:
        commands:
          alarm-exists alarm-mute-rule-exists composite-alarm-exists log-alarm-exists:
            effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --action-prefix= --alarm-mute-rule-name= --alarm-name-prefix= --alarm-names=+ --alarm-types=+
                --children-of-alarm-name= --max-records= --parents-of-alarm-name= --state-value=
      associate-* delete-* disable-* disassociate-* enable-* put-* set-* start-* stop-* tag-* untag-*: {effect: write}
      help: {effect: read}
  codeartifact:
    commands:
      ? >-
        describe-domain describe-package describe-package-group describe-package-version describe-repository
        get-associated-package-group get-domain-permissions-policy get-package-version-readme get-repository-endpoint
        get-repository-permissions-policy list-allowed-repositories-for-group list-associated-packages list-domains
        list-package-groups list-package-version-assets list-package-version-dependencies list-package-versions
        list-packages list-repositories list-repositories-in-domain list-sub-package-groups list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --administrator-account= --domain= --domain-owner= --endpoint-type= --format= --namespace=
            --origin-restriction-type= --origin-type= --package= --package-group= --package-prefix= --package-version=
            --prefix= --publish= --repository= --repository-prefix= --resource-arn= --sort-by= --status= --upstream=
          text: --no-preview --preview
      get-authorization-token: {effect: credentials}
      get-package-version-asset associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*:
        effect: write
      login: {effect: write, flags: {reveals: --dry-run}}
      help: {effect: read}
  codebuild:
    commands:
      ? >-
        batch-get-command-executions batch-get-fleets batch-get-report-groups batch-get-reports describe-code-coverages
        describe-test-cases get-report-group-trend get-resource-policy list-build-batches list-build-batches-for-project
        list-builds list-builds-for-project list-command-executions-for-sandbox list-curated-environment-images
        list-fleets list-projects list-report-groups list-reports list-reports-for-report-group list-sandboxes
        list-sandboxes-for-project list-shared-projects list-shared-report-groups list-source-credentials
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --command-execution-ids=+ --filter= --max-line-coverage-percentage= --min-line-coverage-percentage=
            --names=+ --num-of-reports= --project-name= --report-arn= --report-arns=+ --report-group-arn=
            --report-group-arns=+ --resource-arn= --sandbox-id= --sort-by= --sort-order= --trend-field=
      batch-get-build-batches batch-get-builds batch-get-projects batch-get-sandboxes create-webhook update-webhook:
        effect: credentials
      create-* delete-* put-* start-* stop-* update-*: {effect: write}
      retry-build start-build stop-build update-project: {effect: write, use: echo}
      help: {effect: read}
  codecommit:
    commands:
      ? >-
        batch-describe-merge-conflicts batch-get-commits batch-get-repositories describe-merge-conflicts
        describe-pull-request-events get-approval-rule-template get-blob get-blob-differences get-branch get-comment
        get-comment-reactions get-comments-for-compared-commit get-comments-for-pull-request get-commit get-differences
        get-file get-folder get-merge-commit get-merge-conflicts get-merge-options get-pull-request
        get-pull-request-approval-states get-pull-request-override-state get-repository get-repository-triggers
        list-approval-rule-templates list-associated-approval-rule-templates-for-repository list-branches
        list-file-commit-history list-pull-requests list-repositories list-repositories-for-approval-rule-template
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --actor-arn= --after-blob-id= --after-commit-id= --after-commit-specifier= --after-path=
            --approval-rule-template-name= --author-arn= --before-blob-id= --before-commit-id=
            --before-commit-specifier= --before-path= --blob-id= --branch-name= --comment-id= --commit-id=
            --commit-ids=+ --commit-specifier= --conflict-detail-level= --conflict-resolution-strategy= --context-lines=
            --destination-commit-specifier= --file-path= --file-paths=+ --folder-path= --max-conflict-files=
            --max-merge-hunks= --merge-option= --order= --pull-request-event-type= --pull-request-id=
            --pull-request-status= --reaction-user-arn= --repository-name= --repository-names=+ --resource-arn=
            --revision-id= --sort-by= --source-commit-specifier=
          text: --ignore-whitespace --no-ignore-whitespace
      credential-helper: {effect: credentials}
      associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  codepipeline:
    commands:
      ? >-
        get-action-type get-pipeline get-pipeline-execution get-pipeline-state list-action-executions list-action-types
        list-deploy-action-execution-targets list-pipeline-executions list-pipelines list-rule-executions
        list-rule-types list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --action-execution-id= --action-owner-filter= --action-version= --category= --filter= --filters=+ --name=
            --owner= --pipeline-execution-id= --pipeline-name= --pipeline-version= --provider= --region-filter=
            --resource-arn= --rule-owner-filter=
      get-job-details get-third-party-job-details list-webhooks poll-for-jobs: {effect: credentials}
      create-* delete-* deregister-* disable-* enable-* put-* register-* start-* stop-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  cognito-identity:
    commands:
      ? >-
        describe-identity describe-identity-pool get-identity-pool-roles get-principal-tag-attribute-map list-identities
        list-identity-pools list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          text: --hide-disabled --no-hide-disabled
          ref: --identity-id= --identity-pool-id= --identity-provider-name= --resource-arn=
      get-credentials-for-identity get-open-id-token get-open-id-token-for-developer-identity: {effect: credentials}
      create-* delete-* set-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cognito-idp:
    commands:
      ? >-
        admin-get-device admin-get-user admin-get-user-auth-factors admin-list-devices admin-list-groups-for-user
        admin-list-user-auth-events describe-managed-login-branding describe-managed-login-branding-by-client
        describe-resource-server describe-risk-configuration describe-terms describe-terms-by-client describe-user-pool
        describe-user-pool-domain get-csv-header get-group get-log-delivery-configuration get-provisioned-limit
        get-signing-certificate get-ui-customization get-user-pool-mfa-config list-groups list-identity-providers
        list-resource-servers list-tags-for-resource list-terms list-user-pool-clients list-user-pool-replicas
        list-user-pools list-users list-users-in-group
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attributes-to-get=+ --client-id= --device-key= --domain= --filter= --group-name= --identifier= --limit=
            --limit-definition= --managed-login-branding-id= --pagination-token= --resource-arn= --terms-id=
            --terms-name= --user-pool-id= --username=
          text: --no-return-merged-resources --return-merged-resources
      ? >-
        add-user-pool-client-secret admin-initiate-auth admin-respond-to-auth-challenge associate-software-token
        create-user-pool-client describe-identity-provider describe-user-import-job describe-user-pool-client
        get-client-token get-identity-provider-by-identifier get-tokens-from-refresh-token initiate-auth
        list-user-import-jobs list-user-pool-client-secrets respond-to-auth-challenge update-user-pool-client
      : {effect: credentials}
      add-* associate-* change-* create-* delete-* revoke-* set-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  compute-optimizer:
    commands:
      ? >-
        describe-recommendation-export-jobs get-auto-scaling-group-recommendations get-ebs-volume-recommendations
        get-ec2-instance-recommendations get-ec2-recommendation-projected-metrics
        get-ecs-service-recommendation-projected-metrics get-ecs-service-recommendations
        get-effective-recommendation-preferences get-enrollment-status get-enrollment-statuses-for-organization
        get-idle-recommendations get-lambda-function-recommendations get-license-recommendations
        get-rds-database-recommendation-projected-metrics get-rds-database-recommendations
        get-recommendation-preferences get-recommendation-summaries
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-ids=+ --auto-scaling-group-arns=+ --end-time= --filters=+ --function-arns=+ --instance-arn=
            --instance-arns=+ --job-ids=+ --order-by= --period= --recommendation-preferences= --resource-arn=
            --resource-arns=+ --resource-type= --scope= --service-arn= --service-arns=+ --start-time= --stat=
            --volume-arns=+
      delete-* put-* update-*: {effect: write}
      help: {effect: read}
  configservice:
    commands:
      ? >-
        describe-aggregate-compliance-by-config-rules describe-aggregate-compliance-by-conformance-packs
        describe-aggregation-authorizations describe-compliance-by-config-rule describe-compliance-by-resource
        describe-config-rule-evaluation-status describe-config-rules describe-configuration-aggregator-sources-status
        describe-configuration-aggregators describe-configuration-recorder-status describe-configuration-recorders
        describe-conformance-pack-compliance describe-conformance-pack-status describe-conformance-packs
        describe-delivery-channel-status describe-delivery-channels describe-organization-config-rule-statuses
        describe-organization-config-rules describe-organization-conformance-pack-statuses
        describe-organization-conformance-packs describe-pending-aggregation-requests
        describe-remediation-configurations describe-remediation-exceptions describe-remediation-execution-status
        describe-retention-configurations get-aggregate-compliance-details-by-config-rule
        get-aggregate-config-rule-compliance-summary get-aggregate-conformance-pack-compliance-summary
        get-aggregate-discovered-resource-counts get-compliance-details-by-config-rule
        get-compliance-details-by-resource get-compliance-summary-by-config-rule get-compliance-summary-by-resource-type
        get-conformance-pack-compliance-details get-conformance-pack-compliance-summary get-connector
        get-custom-rule-policy get-discovered-resource-counts get-organization-config-rule-detailed-status
        get-organization-conformance-pack-detailed-status get-organization-custom-rule-policy
        get-resource-evaluation-summary get-stored-query list-aggregate-discovered-resources
        list-conformance-pack-compliance-scores list-discovered-resources list-resource-evaluations list-stored-queries
        list-tags-for-resource get-status
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --arn= --aws-region= --chronological-order= --compliance-type= --compliance-types=+
            --config-rule-name= --config-rule-names=+ --configuration-aggregator-name=
            --configuration-aggregator-names=+ --configuration-recorder-names=+ --conformance-pack-name=
            --conformance-pack-names=+ --delivery-channel-names=+ --earlier-time= --expression= --filters=
            --group-by-key= --later-time= --limit= --organization-config-rule-name= --organization-config-rule-names=+
            --organization-conformance-pack-name= --organization-conformance-pack-names=+ --query-name= --resource-arn=
            --resource-evaluation-id= --resource-id= --resource-identifier= --resource-identifiers=+ --resource-ids=+
            --resource-keys=+ --resource-name= --resource-type= --resource-types=+ --retention-configuration-names=+
            --service-principal= --sort-by= --sort-order= --update-status=+
          text: --include-deleted-resources --no-include-deleted-resources
      list-configuration-recorders list-connectors: {effect: read, use: call, operands: text, flags: {ref: --filters=+}}
      associate-* delete-* disassociate-* put-* start-* stop-* tag-* untag-*: {effect: write}
      # These return what each service's own command is gated for.
      ? >-
        batch-get-aggregate-resource-config batch-get-resource-config get-aggregate-resource-config
        get-resource-config-history select-aggregate-resource-config select-resource-config
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --chronological-order= --configuration-aggregator-name= --earlier-time= --expression= --later-time= --limit=
            --resource-id= --resource-identifier= --resource-identifiers=+ --resource-keys=+ --resource-type=
        when:
          - argument: >-
              *::TaskDefinition* *::Lambda::Function* *::CloudFront::Distribution* *::LaunchConfiguration*
              *::LaunchTemplate* *::VPNConnection* *::CodeBuild::Project* *::JobDefinition* *::Glue::Job*
              *::AppRunner::Service* *::Amplify::*
            no_flag: --expression
            adds: reveals
            why: is a kind of resource that holds secrets
          - flag: --expression
            value: '*[cC][oO][nN][fF][iI][gG][uU][rR][aA][tT][iI][oO][nN]* *[!\(]\** *file://*'
            adds: reveals
            why: may print resources' secrets
      help: {effect: read}
  cur:
    commands:
      describe-report-definitions list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --report-name=}
      delete-* modify-* put-* tag-* untag-*: {effect: write}
      help: {effect: read}
  datasync:
    commands:
      ? >-
        describe-agent describe-location-azure-blob describe-location-efs describe-location-fsx-lustre
        describe-location-fsx-windows describe-location-hdfs describe-location-nfs describe-location-s3
        describe-location-smb describe-task describe-task-execution list-agents list-locations list-tags-for-resource
        list-task-executions list-tasks
      : effect: read
        use: call
        operands: text
        flags: {ref: --agent-arn= --filters=+ --location-arn= --resource-arn= --task-arn= --task-execution-arn=}
      describe-location-fsx-ontap describe-location-fsx-open-zfs describe-location-object-storage: {effect: credentials}
      cancel-* create-* delete-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  deploy:
    commands:
      ? >-
        batch-get-application-revisions batch-get-applications batch-get-deployment-groups
        batch-get-deployment-instances batch-get-deployment-targets batch-get-deployments
        batch-get-on-premises-instances get-application get-application-revision get-deployment get-deployment-config
        get-deployment-group get-deployment-instance get-deployment-target get-on-premises-instance
        list-application-revisions list-applications list-deployment-configs list-deployment-groups
        list-deployment-instances list-deployment-targets list-deployments list-git-hub-account-token-names
        list-on-premises-instances list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-name= --application-names=+ --create-time-range= --deployed= --deployment-config-name=
            --deployment-group-name= --deployment-group-names=+ --deployment-id= --deployment-ids=+ --external-id=
            --github-location= --include-only-statuses=+ --instance-id= --instance-ids=+ --instance-name=
            --instance-names=+ --instance-status-filter=+ --instance-type-filter=+ --registration-status=
            --resource-arn= --revision= --revisions=+ --s3-bucket= --s3-key-prefix= --s3-location= --sort-by=
            --sort-order= --tag-filters=+ --target-filters= --target-id= --target-ids=+
      wait:
        commands:
          deployment-successful: {effect: read, use: call, operands: text, flags: {ref: --deployment-id=}}
      add-* create-* delete-* deregister-* put-* register-* remove-* stop-* tag-* untag-* update-*: {effect: write}
      register: {effect: credentials}
      help: {effect: read}
  directconnect:
    commands:
      ? >-
        describe-connection-loa describe-connections describe-connections-on-interconnect describe-customer-metadata
        describe-direct-connect-gateway-association-proposals describe-direct-connect-gateway-associations
        describe-direct-connect-gateway-attachments describe-direct-connect-gateways describe-hosted-connections
        describe-interconnect-loa describe-interconnects describe-lags describe-loa describe-locations describe-tags
        describe-virtual-gateways get-resiliency-group list-resiliency-group-associations list-resiliency-groups
        list-virtual-interface-routes list-virtual-interface-test-history
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --associated-gateway-id= --association-id= --bgp-peers=+ --connection-id= --direct-connect-gateway-id=
            --filters= --interconnect-id= --lag-id= --loa-content-type= --proposal-id= --provider-name=
            --resiliency-group-id= --resource-arns=+ --status= --test-id= --virtual-gateway-id= --virtual-interface-id=
      describe-router-configuration describe-virtual-interfaces: {effect: credentials}
      associate-* create-* delete-* disassociate-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  dlm:
    commands:
      get-lifecycle-policies get-lifecycle-policy list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --default-policy-type= --policy-id= --policy-ids=+ --resource-arn= --resource-types=+ --state=
            --tags-to-add=+ --target-tags=+
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  dms:
    commands:
      ? >-
        describe-account-attributes describe-applicable-individual-assessments describe-certificates
        describe-connections describe-conversion-configuration describe-data-migrations describe-data-providers
        describe-endpoint-settings describe-endpoint-types describe-engine-versions describe-event-categories
        describe-event-subscriptions describe-events describe-fleet-advisor-collectors describe-fleet-advisor-databases
        describe-fleet-advisor-lsa-analysis describe-fleet-advisor-schema-object-summary describe-fleet-advisor-schemas
        describe-instance-profiles describe-metadata-model describe-migration-projects
        describe-orderable-replication-instances describe-pending-maintenance-actions
        describe-recommendation-limitations describe-recommendations describe-refresh-schemas-status
        describe-replication-configs describe-replication-instance-task-logs describe-replication-instances
        describe-replication-subnet-groups describe-replication-table-statistics
        describe-replication-task-assessment-runs describe-replication-task-individual-assessments
        describe-replication-tasks describe-replications describe-schemas describe-table-statistics
        get-target-selection-rules list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --duration= --end-time= --endpoint-arn= --engine-name= --event-categories=+ --filters=+ --marker=
            --max-records= --migration-project-identifier= --migration-type= --origin= --replication-config-arn=
            --replication-instance-arn= --replication-task-arn= --resource-arn= --resource-arn-list=+ --selection-rules=
            --source-engine-name= --source-identifier= --source-type= --start-time= --subscription-name=
            --target-engine-name=
          text: --no-without-settings --no-without-statistics --without-settings --without-statistics
      wait:
        commands:
          ? >-
            endpoint-deleted extension-pack-associated metadata-model-assessed metadata-model-conversion-cancelled
            metadata-model-converted metadata-model-created metadata-model-creation-cancelled
            metadata-model-exported-as-script metadata-model-exported-to-target metadata-model-imported
            replication-instance-available replication-instance-deleted replication-task-deleted replication-task-ready
            replication-task-running replication-task-stopped test-connection-succeeds
          : effect: read
            use: call
            operands: text
            flags:
              ref: --filters=+ --marker= --max-records= --migration-project-identifier=
              text: --no-without-settings --without-settings
      ? >-
        describe-endpoints describe-extension-pack-associations describe-metadata-model-assessments
        describe-metadata-model-children describe-metadata-model-conversions describe-metadata-model-creations
        describe-metadata-model-exports-as-script describe-metadata-model-exports-to-target
        describe-metadata-model-imports describe-replication-task-assessment-results
      : {effect: credentials}
      add-* cancel-* create-* delete-* modify-* reboot-* remove-* run-* start-* stop-* update-*: {effect: write}
      help: {effect: read}
  docdb:
    # It calls RDS's API.
    also: aws rds
    commands:
      ? >-
        describe-certificates describe-db-cluster-parameter-groups describe-db-cluster-parameters
        describe-db-cluster-snapshot-attributes describe-db-cluster-snapshots describe-db-clusters
        describe-db-engine-versions describe-db-instances describe-db-subnet-groups
        describe-engine-default-cluster-parameters describe-event-categories describe-event-subscriptions
        describe-events describe-global-clusters describe-orderable-db-instance-options
        describe-pending-maintenance-actions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --certificate-identifier= --db-cluster-identifier= --db-cluster-parameter-group-name=
            --db-cluster-snapshot-identifier= --db-instance-class= --db-instance-identifier=
            --db-parameter-group-family= --db-subnet-group-name= --duration= --end-time= --engine= --engine-version=
            --event-categories=+ --filters=+ --global-cluster-identifier= --license-model= --marker= --max-records=
            --resource-identifier= --resource-name= --snapshot-type= --source= --source-identifier= --source-type=
            --start-time= --subscription-name=
          text: >-
            --default-only --include-public --include-shared --list-supported-character-sets --list-supported-timezones
            --no-default-only --no-include-public --no-include-shared --no-list-supported-character-sets
            --no-list-supported-timezones --no-vpc --vpc
      wait:
        commands:
          db-instance-available db-instance-deleted:
            effect: read
            use: call
            operands: text
            flags: {ref: --db-instance-identifier= --filters=+ --marker= --max-records=}
      add-* create-* delete-* modify-* reboot-* remove-* restore-* start-* stop-*: {effect: write}
      help: {effect: read}
  ds:
    commands:
      ? >-
        describe-ad-assessment describe-ca-enrollment-policy describe-certificate
        describe-client-authentication-settings describe-conditional-forwarders describe-directory-data-access
        describe-domain-controllers describe-event-topics describe-hybrid-ad-update describe-ldaps-settings
        describe-regions describe-settings describe-shared-directories describe-snapshots describe-trusts
        describe-update-directory get-directory-limits get-snapshot-limits list-ad-assessments list-certificates
        list-ip-routes list-log-subscriptions list-schema-extensions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --assessment-id= --certificate-id= --directory-id= --domain-controller-ids=+ --limit= --owner-directory-id=
            --region-name= --remote-domain-names=+ --resource-id= --shared-directory-ids=+ --snapshot-ids=+ --status=
            --topic-names=+ --trust-ids=+ --type= --update-type=
      wait:
        commands:
          hybrid-ad-updated: {effect: read, use: call, operands: text, flags: {ref: --directory-id= --update-type=}}
      describe-directories: {effect: credentials}
      add-* cancel-* create-* delete-* deregister-* disable-* enable-* register-* remove-* restore-* start-* update-*:
        effect: write
      help: {effect: read}
  dynamodb:
    commands:
      ? >-
        batch-get-item describe-backup describe-continuous-backups describe-contributor-insights describe-endpoints
        describe-export describe-global-table describe-global-table-settings describe-import
        describe-kinesis-streaming-destination describe-limits describe-table describe-table-replica-auto-scaling
        describe-time-to-live get-item get-resource-policy list-backups list-contributor-insights list-exports
        list-global-tables list-imports list-tables list-tags-of-resource query scan search-vectors transact-get-items
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attributes-to-get=+ --backup-arn= --backup-type= --conditional-operator= --exclusive-start-backup-arn=
            --exclusive-start-global-table-name= --exclusive-start-key= --exclusive-start-table-name= --export-arn=
            --expression-attribute-names= --expression-attribute-values= --filter-expression= --global-table-name=
            --import-arn= --index-name= --key= --key-condition-expression= --key-conditions= --limit=
            --projection-expression= --query-filter= --region-name= --request-items= --resource-arn=
            --return-consumed-capacity= --scan-filter= --search-condition-expression= --search-vector=+ --segment=
            --select= --table-arn= --table-name= --time-range-lower-bound= --time-range-upper-bound= --top-k=
            --total-segments= --transact-items=+
          text: --consistent-read --no-consistent-read --no-scan-index-forward --scan-index-forward
      wait:
        commands:
          ? >-
            contributor-insights-enabled export-completed import-completed kinesis-streaming-destination-active
            table-exists table-not-exists
          : effect: read
            use: call
            operands: text
            flags: {ref: --export-arn= --import-arn= --index-name= --table-name=}
      create-* delete-* disable-* enable-* put-* restore-* tag-* untag-* update-*: {effect: write}
      put-item: {effect: write}
      help: {effect: read}
  dynamodbstreams:
    commands:
      describe-stream get-records get-shard-iterator list-streams:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --exclusive-start-shard-id= --exclusive-start-stream-arn= --limit= --sequence-number= --shard-filter=
            --shard-id= --shard-iterator= --shard-iterator-type= --stream-arn= --table-name=
      help: {effect: read}
  ec2:
    commands:
      ? >-
        describe-account-attributes describe-account-vpc-encryption-control describe-address-transfers
        describe-addresses describe-addresses-attribute describe-aggregate-id-format describe-application-status
        describe-application-status-check-associations describe-application-status-checks describe-availability-zones
        describe-aws-network-performance-metric-subscriptions describe-byoip-cidrs
        describe-capacity-block-extension-history describe-capacity-block-extension-offerings
        describe-capacity-block-offerings describe-capacity-block-status describe-capacity-blocks
        describe-capacity-manager-data-exports describe-capacity-reservation-billing-requests
        describe-capacity-reservation-cancellation-quotes describe-capacity-reservation-fleets
        describe-capacity-reservation-topology describe-capacity-reservations describe-carrier-gateways
        describe-classic-link-instances describe-client-vpn-authorization-rules describe-client-vpn-connections
        describe-client-vpn-endpoints describe-client-vpn-routes describe-client-vpn-target-networks describe-coip-pools
        describe-customer-gateways describe-declarative-policies-reports describe-dhcp-options
        describe-egress-only-internet-gateways describe-elastic-gpus describe-export-image-tasks describe-export-tasks
        describe-fast-launch-images describe-fast-snapshot-restores describe-fleet-history describe-fleet-instances
        describe-fleets describe-flow-logs describe-fpga-image-attribute describe-fpga-images
        describe-host-reservation-offerings describe-host-reservations describe-hosts
        describe-iam-instance-profile-associations describe-id-format describe-identity-id-format
        describe-image-attribute describe-image-references describe-image-usage-report-entries
        describe-image-usage-reports describe-images describe-instance-connect-endpoints
        describe-instance-credit-specifications describe-instance-event-notification-attributes
        describe-instance-event-windows describe-instance-image-metadata describe-instance-sql-ha-history-states
        describe-instance-sql-ha-states describe-instance-status describe-instance-topology
        describe-instance-type-offerings describe-instance-types describe-instances describe-internet-gateways
        describe-ipam-byoasn describe-ipam-external-resource-verification-tokens
        describe-ipam-internet-registry-associations describe-ipam-policies describe-ipam-pool-allocations
        describe-ipam-pools describe-ipam-prefix-list-resolver-targets describe-ipam-prefix-list-resolvers
        describe-ipam-resource-discoveries describe-ipam-resource-discovery-associations describe-ipam-scopes
        describe-ipams describe-ipv6-pools describe-key-pairs describe-launch-templates
        describe-local-gateway-route-table-virtual-interface-group-associations
        describe-local-gateway-route-table-vpc-associations describe-local-gateway-route-tables
        describe-local-gateway-virtual-interface-groups describe-local-gateway-virtual-interfaces
        describe-local-gateways describe-locked-snapshots describe-mac-hosts describe-mac-modification-tasks
        describe-managed-prefix-lists describe-moving-addresses describe-nat-gateways describe-network-acls
        describe-network-insights-access-scope-analyses describe-network-insights-access-scopes
        describe-network-insights-analyses describe-network-insights-paths describe-network-interface-attribute
        describe-network-interface-permissions describe-network-interfaces describe-outpost-lags
        describe-placement-groups describe-prefix-lists describe-principal-id-format describe-public-ipv4-pools
        describe-regions describe-replace-root-volume-tasks describe-reserved-instances
        describe-reserved-instances-listings describe-reserved-instances-modifications
        describe-reserved-instances-offerings describe-route-server-endpoints describe-route-server-peers
        describe-route-servers describe-route-tables describe-scheduled-instance-availability
        describe-scheduled-instances describe-secondary-interfaces describe-secondary-networks
        describe-secondary-subnets describe-security-group-references describe-security-group-rules
        describe-security-group-vpc-associations describe-security-groups describe-service-link-virtual-interfaces
        describe-snapshot-attribute describe-snapshot-tier-status describe-snapshots describe-spot-datafeed-subscription
        describe-spot-fleet-instances describe-spot-fleet-request-history describe-spot-price-history
        describe-stale-security-groups describe-store-image-tasks describe-subnets describe-tags
        describe-traffic-mirror-filter-rules describe-traffic-mirror-filters describe-traffic-mirror-sessions
        describe-traffic-mirror-targets describe-transit-gateway-attachments describe-transit-gateway-connect-peers
        describe-transit-gateway-connects describe-transit-gateway-metering-policies
        describe-transit-gateway-multicast-domains describe-transit-gateway-peering-attachments
        describe-transit-gateway-policy-tables describe-transit-gateway-route-table-announcements
        describe-transit-gateway-route-tables describe-transit-gateway-vpc-attachments describe-transit-gateways
        describe-trunk-interface-associations describe-verified-access-endpoints describe-verified-access-groups
        describe-verified-access-instance-logging-configurations describe-verified-access-instances
        describe-volume-attribute describe-volume-status describe-volumes describe-volumes-modifications
        describe-vpc-attribute describe-vpc-block-public-access-exclusions describe-vpc-block-public-access-options
        describe-vpc-classic-link describe-vpc-classic-link-dns-support describe-vpc-encryption-controls
        describe-vpc-endpoint-associations describe-vpc-endpoint-connection-notifications
        describe-vpc-endpoint-connections describe-vpc-endpoint-service-configurations
        describe-vpc-endpoint-service-permissions describe-vpc-endpoint-services describe-vpc-endpoints
        describe-vpc-peering-connections describe-vpcs describe-vpn-concentrators describe-vpn-gateways
        get-active-vpn-tunnel-status get-allowed-images-settings get-associated-enclave-certificate-iam-roles
        get-associated-ipv6-pool-cidrs get-aws-network-performance-data get-capacity-manager-attributes
        get-capacity-manager-metric-data get-capacity-manager-metric-dimensions get-capacity-manager-monitored-tag-keys
        get-capacity-reservation-usage get-coip-pool-usage get-console-output get-console-screenshot
        get-declarative-policies-report-summary get-default-credit-specification get-ebs-default-kms-key-id
        get-ebs-encryption-by-default get-enabled-ipam-policy get-flow-logs-integration-template
        get-groups-for-capacity-reservation get-host-reservation-purchase-preview get-image-ancestry
        get-image-block-public-access-state get-instance-metadata-defaults get-instance-tpm-ek-pub
        get-instance-types-from-instance-requirements get-ipam-address-history get-ipam-discovered-accounts
        get-ipam-discovered-public-addresses get-ipam-discovered-resource-cidrs get-ipam-discovered-routes
        get-ipam-internet-registry-association-asns get-ipam-internet-registry-association-cidrs
        get-ipam-policy-allocation-rules get-ipam-policy-organization-targets get-ipam-pool-allocations
        get-ipam-pool-cidrs get-ipam-prefix-list-resolver-rules get-ipam-prefix-list-resolver-version-entries
        get-ipam-prefix-list-resolver-versions get-ipam-resource-cidrs get-ipam-route-origin-authorizations
        get-ipam-route-protection-findings get-ipam-routing-policy-registration-deltas
        get-ipam-routing-policy-registrations get-managed-prefix-list-associations get-managed-prefix-list-entries
        get-managed-resource-visibility get-network-insights-access-scope-analysis-findings
        get-network-insights-access-scope-content get-reserved-instances-exchange-quote get-route-server-associations
        get-route-server-propagations get-route-server-routing-database get-security-groups-for-vpc
        get-serial-console-access-status get-snapshot-block-public-access-state get-spot-placement-scores
        get-subnet-cidr-reservations get-transit-gateway-attachment-propagations
        get-transit-gateway-metering-policy-entries get-transit-gateway-multicast-domain-associations
        get-transit-gateway-policy-table-associations get-transit-gateway-policy-table-entries
        get-transit-gateway-prefix-list-references get-transit-gateway-route-table-associations
        get-transit-gateway-route-table-propagations get-verified-access-endpoint-policy
        get-verified-access-endpoint-targets get-verified-access-group-policy
        get-vpc-resources-blocking-encryption-enforcement get-vpn-connection-device-types
        get-vpn-tunnel-replacement-status list-images-in-recycle-bin list-snapshots-in-recycle-bin
        list-volumes-in-recycle-bin search-local-gateway-routes search-transit-gateway-multicast-groups
        search-transit-gateway-routes
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --address-region= --allocation-ids=+ --analysis-end-time= --analysis-start-time=
            --analysis-start-time-begin= --analysis-start-time-end= --application-status-check-ids=+
            --architecture-types=+ --association-ids=+ --attribute= --attribute-names=+ --availability-zone=
            --availability-zone-id= --capacity-block-extension-duration-hours= --capacity-block-ids=+
            --capacity-duration-hours= --capacity-manager-data-export-ids=+
            --capacity-reservation-cancellation-quote-ids=+ --capacity-reservation-fleet-ids=+
            --capacity-reservation-id= --capacity-reservation-ids=+ --carrier-gateway-ids=+ --certificate-arn=
            --chronological-order= --cidr= --client-vpn-endpoint-id= --client-vpn-endpoint-ids=+
            --config-delivery-s3-destination-arn= --connection-notification-id= --context= --customer-gateway-ids=+
            --data-queries=+ --delta-id= --dhcp-options-ids=+ --discovery-region= --egress-only-internet-gateway-ids=+
            --elastic-gpu-ids=+ --end-date-range= --end-time= --event-type= --exclusion-ids=+ --executable-users=+
            --export-image-task-ids=+ --export-task-ids=+ --filter=+ --filter-by=+ --filters=+
            --first-slot-start-time-range= --fleet-id= --fleet-ids=+ --flow-log-id= --flow-log-ids=+ --fpga-image-id=
            --fpga-image-ids=+ --group-by=+ --group-id=+ --group-ids=+ --group-names=+ --host-id-set=+ --host-ids=+
            --host-reservation-id-set=+ --image-id= --image-ids=+ --instance-connect-endpoint-ids=+ --instance-count=
            --instance-event-window-ids=+ --instance-family= --instance-id= --instance-ids=+ --instance-requirements=
            --instance-requirements-with-metadata= --instance-tenancy= --instance-type= --instance-types=+
            --integrate-services= --internet-gateway-ids=+ --ipam-external-resource-verification-token-ids=+ --ipam-id=
            --ipam-ids=+ --ipam-internet-registry-association-id= --ipam-internet-registry-association-ids=+
            --ipam-policy-id= --ipam-policy-ids=+ --ipam-pool-allocation-id= --ipam-pool-allocation-ids=+
            --ipam-pool-id= --ipam-pool-ids=+ --ipam-prefix-list-resolver-id= --ipam-prefix-list-resolver-ids=+
            --ipam-prefix-list-resolver-target-ids=+ --ipam-prefix-list-resolver-version=
            --ipam-prefix-list-resolver-versions=+ --ipam-resource-discovery-association-ids=+
            --ipam-resource-discovery-id= --ipam-resource-discovery-ids=+ --ipam-scope-id= --ipam-scope-ids=+
            --key-format= --key-names=+ --key-pair-ids=+ --key-type= --launch-template-ids=+ --launch-template-names=+
            --local-gateway-ids=+ --local-gateway-route-table-id= --local-gateway-route-table-ids=+
            --local-gateway-route-table-virtual-interface-group-association-ids=+
            --local-gateway-route-table-vpc-association-ids=+ --local-gateway-virtual-interface-group-ids=+
            --local-gateway-virtual-interface-ids=+ --locale= --location-type= --mac-modification-task-ids=+
            --max-duration= --max-instance-count= --max-slot-duration-in-hours= --metric-names=+ --min-duration=
            --min-slot-duration-in-hours= --nat-gateway-ids=+ --network-acl-ids=+
            --network-insights-access-scope-analysis-id= --network-insights-access-scope-analysis-ids=+
            --network-insights-access-scope-id= --network-insights-access-scope-ids=+ --network-insights-analysis-ids=+
            --network-insights-path-id= --network-insights-path-ids=+ --network-interface-id= --network-interface-ids=+
            --network-interface-permission-ids=+ --offering-class= --offering-id= --offering-type= --outpost-lag-ids=+
            --owner-ids=+ --owners=+ --period= --pool-id= --pool-ids=+ --prefix-list-id= --prefix-list-ids=+
            --principal-arn= --product-description= --product-descriptions=+ --public-ips=+ --recurrence=
            --region-names=+ --replace-root-volume-task-ids=+ --report-id= --report-ids=+ --reserved-instance-ids=+
            --reserved-instances-id= --reserved-instances-ids=+ --reserved-instances-listing-id=
            --reserved-instances-modification-ids=+ --reserved-instances-offering-ids=+ --resource= --resource-id=
            --resource-owner= --resource-region= --resource-tag= --resource-type= --resource-types=+ --resources=+
            --restorable-by-user-ids=+ --role= --route-server-endpoint-ids=+ --route-server-id= --route-server-ids=+
            --route-server-peer-ids=+ --route-table-id= --route-table-ids=+ --scheduled-instance-ids=+
            --secondary-interface-ids=+ --secondary-network-ids=+ --secondary-subnet-ids=+ --security-group-rule-ids=+
            --service-id= --service-ids=+ --service-link-virtual-interface-ids=+ --service-names=+ --service-regions=+
            --slot-start-time-range= --snapshot-id= --snapshot-ids=+ --spot-fleet-request-id= --start-date-range=
            --start-time= --subnet-id= --subnet-ids=+ --target-capacity= --target-capacity-unit-type=
            --target-configurations=+ --target-version= --traffic-mirror-filter-id= --traffic-mirror-filter-ids=+
            --traffic-mirror-filter-rule-ids=+ --traffic-mirror-session-ids=+ --traffic-mirror-target-ids=+
            --transit-gateway-attachment-id= --transit-gateway-attachment-ids=+ --transit-gateway-connect-peer-ids=+
            --transit-gateway-ids=+ --transit-gateway-metering-policy-id= --transit-gateway-metering-policy-ids=+
            --transit-gateway-multicast-domain-id= --transit-gateway-multicast-domain-ids=+
            --transit-gateway-policy-table-id= --transit-gateway-policy-table-ids=+
            --transit-gateway-route-table-announcement-ids=+ --transit-gateway-route-table-id=
            --transit-gateway-route-table-ids=+ --ultraserver-count= --ultraserver-type= --verified-access-endpoint-id=
            --verified-access-endpoint-ids=+ --verified-access-group-id= --verified-access-group-ids=+
            --verified-access-instance-id= --verified-access-instance-ids=+ --virtualization-types=+ --volume-id=
            --volume-ids=+ --vpc-encryption-control-ids=+ --vpc-endpoint-ids=+ --vpc-id= --vpc-ids=+
            --vpc-peering-connection-ids=+ --vpn-concentrator-ids=+ --vpn-connection-id= --vpn-gateway-ids=+
            --vpn-tunnel-outside-ip-address= --zone-ids=+ --zone-names=+
          text: >-
            --all-availability-zones --all-regions --dry-run --include-all --include-all-instances
            --include-all-resource-types --include-deprecated --include-disabled --include-local-zones
            --include-managed-resources --include-marketplace --include-public-key --include-unsupported-in-region
            --latest --no-all-availability-zones --no-all-regions --no-dry-run --no-include-all
            --no-include-all-instances --no-include-all-resource-types --no-include-deprecated --no-include-disabled
            --no-include-local-zones --no-include-managed-resources --no-include-marketplace --no-include-public-key
            --no-include-unsupported-in-region --no-latest --no-single-availability-zone --no-wake-up
            --single-availability-zone --wake-up
      describe-instance-attribute:
        effect: read
        use: call
        flags: {ref: --attribute= --instance-id=, text: --dry-run --no-dry-run}
        when:
          - {flag: --attribute, value: '*[uU]ser* *:*', adds: reveals, why: may print user data}
      wait:
        commands:
          ? >-
            bundle-task-complete conversion-task-cancelled conversion-task-completed conversion-task-deleted
            customer-gateway-available export-task-cancelled export-task-completed image-available image-exists
            image-usage-report-available instance-exists instance-running instance-status-ok instance-stopped
            instance-terminated internet-gateway-exists key-pair-exists nat-gateway-available nat-gateway-deleted
            network-interface-available password-data-available secondary-network-create-complete
            secondary-network-delete-complete secondary-subnet-create-complete secondary-subnet-delete-complete
            security-group-exists security-group-vpc-association-associated security-group-vpc-association-disassociated
            snapshot-completed snapshot-imported spot-instance-request-fulfilled store-image-task-complete
            subnet-available system-status-ok volume-available volume-deleted volume-in-use vpc-available vpc-exists
            vpc-peering-connection-deleted vpc-peering-connection-exists vpn-connection-available vpn-connection-deleted
          : effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --bundle-ids=+ --conversion-task-ids=+ --customer-gateway-ids=+ --executable-users=+ --export-task-ids=+
                --filter=+ --filters=+ --group-ids=+ --group-names=+ --image-ids=+ --import-task-ids=+ --instance-id=
                --instance-ids=+ --internet-gateway-ids=+ --key-names=+ --key-pair-ids=+ --nat-gateway-ids=+
                --network-interface-ids=+ --owner-ids=+ --owners=+ --report-ids=+ --restorable-by-user-ids=+
                --secondary-network-ids=+ --secondary-subnet-ids=+ --snapshot-ids=+ --spot-instance-request-ids=+
                --subnet-ids=+ --volume-ids=+ --vpc-ids=+ --vpc-peering-connection-ids=+ --vpn-connection-ids=+
              text: >-
                --dry-run --include-all-instances --include-deprecated --include-disabled --include-managed-resources
                --include-public-key --no-dry-run --no-include-all-instances --no-include-deprecated
                --no-include-disabled --no-include-managed-resources --no-include-public-key
      ? >-
        create-key-pair create-vpn-connection describe-bundle-tasks describe-conversion-tasks
        describe-import-image-tasks describe-import-snapshot-tasks describe-launch-template-versions
        describe-spot-fleet-requests describe-spot-instance-requests describe-verified-access-trust-providers
        describe-vpn-connections export-verified-access-instance-client-configuration get-instance-uefi-data
        get-launch-template-data get-password-data get-vpn-connection-device-sample-configuration modify-vpn-*
      : {effect: credentials}
      ? >-
        associate-* attach-* authorize-* cancel-* create-* delete-* deregister-* detach-* disable-* disassociate-*
        enable-* modify-* reboot-* register-* restore-* revoke-* run-* send-* start-* stop-* terminate-* update-*
      : {effect: write}
      reboot-instances start-instances stop-instances terminate-instances:
        effect: write
        flags: {ref: --instance-ids=+}
      help: {effect: read}
  ecr:
    commands:
      ? >-
        batch-get-image batch-get-repository-scanning-configuration describe-image-replication-status
        describe-image-scan-findings describe-image-signing-status describe-images describe-pull-through-cache-rules
        describe-registry describe-repositories describe-repository-creation-templates get-account-setting
        get-lifecycle-policy get-lifecycle-policy-preview get-registry-policy get-registry-scanning-configuration
        get-repository-policy get-signing-configuration list-image-referrers list-images
        list-pull-time-update-exclusions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --accepted-media-types=+ --ecr-repository-prefixes=+ --filter= --image-id= --image-ids=+ --name=
            --prefixes=+ --registry-id= --repository-name= --repository-names=+ --resource-arn= --subject-id=
      wait:
        commands:
          image-scan-complete lifecycle-policy-preview-complete:
            effect: read
            use: call
            operands: text
            flags: {ref: --filter= --image-id= --image-ids=+ --registry-id= --repository-name=}
      get-download-url-for-layer get-login: {effect: credentials}
      get-authorization-token: {effect: credentials, also: aws ecr get-login-password}
      get-login-password: {effect: credentials, also: aws ecr get-authorization-token}
      create-* delete-* deregister-* put-* register-* set-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  ecr-public:
    commands:
      ? >-
        describe-image-tags describe-images describe-registries describe-repositories get-registry-catalog-data
        get-repository-catalog-data get-repository-policy list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --image-ids=+ --registry-id= --repository-name= --repository-names=+ --resource-arn=}
      get-authorization-token get-login-password: {effect: credentials}
      create-* delete-* put-* set-* tag-* untag-*: {effect: write}
      help: {effect: read}
  ecs:
    commands:
      ? >-
        describe-capacity-providers describe-clusters describe-container-instances describe-daemon
        describe-daemon-deployments describe-daemon-revisions describe-service-deployments describe-service-revisions
        describe-services describe-task-sets get-task-protection list-account-settings list-attributes list-clusters
        list-container-instances list-daemon-task-definitions list-daemons list-services list-services-by-namespace
        list-tags-for-resource list-task-definition-families list-task-definitions list-tasks
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attribute-name= --attribute-value= --capacity-provider-arns=+ --capacity-providers=+ --cluster=
            --cluster-arn= --clusters=+ --container-instance= --container-instances=+ --daemon-arn=
            --daemon-deployment-arns=+ --daemon-name= --daemon-revision-arns=+ --desired-status= --family=
            --family-prefix= --filter= --include=+ --launch-type= --name= --namespace= --principal-arn= --resource-arn=
            --resource-management-type= --revision= --scheduling-strategy= --service= --service-deployment-arns=+
            --service-name= --service-revision-arns=+ --services=+ --sort= --started-by= --status= --target-type=
            --task-sets=+ --tasks=+ --value=
          text: --effective-settings --no-effective-settings
      list-daemon-deployments list-service-deployments:
        effect: read
        use: call
        operands: text
        flags: {ref: --cluster= --created-at= --daemon-arn= --service= --status=+}
      describe-task-definition:
        effect: read
        use: call
        flags: {ref: --include=+ --task-definition=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query 'taskDefinition.containerDefinitions[].image'`
          - flag: --query
            not_value: >-
              taskDefinition.revision taskDefinition.taskDefinitionArn taskDefinition.cpu taskDefinition.memory
              taskDefinition.status taskDefinition.taskRoleArn taskDefinition.executionRoleArn
              taskDefinition.networkMode taskDefinition.containerDefinitions\[\].image
              taskDefinition.containerDefinitions\[\].name taskDefinition.containerDefinitions\[\].portMappings
              taskDefinition.containerDefinitions\[[0-9*]\].image taskDefinition.containerDefinitions\[[0-9*]\].name
              taskDefinition.containerDefinitions\[[0-9*]\].portMappings
            adds: reveals
            why: may print environment variables
      wait:
        commands:
          ? >-
            daemon-active daemon-deployment-stopped daemon-deployment-successful daemon-task-definition-active
            daemon-task-definition-deleted services-inactive services-stable tasks-running tasks-stopped
          : effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --cluster= --daemon-arn= --daemon-deployment-arns=+ --daemon-task-definition= --include=+ --services=+
                --tasks=+
      describe-daemon-task-definition describe-express-gateway-service: {effect: credentials}
      execute-command: {effect: run}
      create-* delete-* deregister-* put-* register-* run-* start-* stop-* tag-* untag-* update-*: {effect: write}
      describe-tasks:
        effect: read
        use: call fields
        flags: {ref: --cluster= --include=+ --tasks=+}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query 'tasks[].[taskArn,lastStatus,stoppedReason,containers]'`
          - {flag: --query, value: '*overrides*', adds: reveals, why: may print environment variables}
          - flag: --query
            not_value: tasks\[\].?* tasks\[[0-9*]\].?* tasks\[\?*\].*[a-zA-Z}] failures*
            adds: reveals
            why: may print environment variables
      delete-task-definitions deregister-task-definition: {effect: write, use: echo}
      help: {effect: read}
  efs:
    commands:
      ? >-
        describe-access-points describe-account-preferences describe-backup-policy describe-file-system-policy
        describe-file-systems describe-lifecycle-configuration describe-mount-target-security-groups
        describe-mount-targets describe-replication-configurations describe-tags list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --access-point-id= --creation-token= --file-system-id= --marker= --mount-target-id= --resource-id=}
      create-* delete-* modify-* put-* tag-* untag-* update-*: {effect: write}
      create-mount-session: {effect: credentials}
      help: {effect: read}
  eks:
    commands:
      ? >-
        describe-access-entry describe-addon describe-addon-configuration describe-addon-versions describe-capability
        describe-certificate-authority describe-cluster describe-cluster-versions describe-fargate-profile
        describe-identity-provider-config describe-insight describe-insights-refresh describe-nodegroup
        describe-pod-identity-association describe-update list-access-entries list-access-policies list-addons
        list-associated-access-policies list-capabilities list-certificate-authorities list-clusters
        list-fargate-profiles list-identity-provider-configs list-insights list-nodegroups
        list-pod-identity-associations list-tags-for-resource list-updates
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --addon-name= --addon-version= --associated-policy-arn= --association-id= --capability-name=
            --certificate-authority-id= --cluster-name= --cluster-type= --cluster-versions=+ --fargate-profile-name=
            --filter= --id= --identity-provider-config= --include=+ --kubernetes-version= --name= --namespace=
            --nodegroup-name= --owners=+ --principal-arn= --publishers=+ --resource-arn= --service-account= --status=
            --types=+ --update-id= --version-status=
          text: --default-only --include-all --no-default-only --no-include-all
      wait:
        commands:
          ? >-
            addon-active addon-deleted certificate-authority-update-complete cluster-active cluster-deleted
            fargate-profile-active fargate-profile-deleted nodegroup-active nodegroup-deleted
          : effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --addon-name= --capability-name= --cluster-name= --fargate-profile-name= --name= --nodegroup-name=
                --update-id=
      describe-eks-anywhere-subscription get-token list-eks-anywhere-subscriptions register-cluster:
        effect: credentials
      associate-* cancel-* create-* delete-* deregister-* disassociate-* register-* start-* tag-* untag-* update-*:
        effect: write
      # A dry run prints the whole kubeconfig.
      update-kubeconfig: {effect: write, flags: {reveals: --dry-run}}
      help: {effect: read}
  elasticache:
    commands:
      ? >-
        describe-cache-clusters describe-cache-engine-versions describe-cache-parameter-groups describe-cache-parameters
        describe-cache-security-groups describe-cache-subnet-groups describe-engine-default-parameters describe-events
        describe-global-replication-groups describe-replication-groups describe-reserved-cache-nodes
        describe-reserved-cache-nodes-offerings describe-serverless-cache-snapshots describe-serverless-caches
        describe-service-updates describe-snapshots describe-update-actions describe-user-groups describe-users
        list-allowed-node-type-modifications list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --cache-cluster-id= --cache-cluster-ids=+ --cache-node-type= --cache-parameter-group-family=
            --cache-parameter-group-name= --cache-security-group-name= --cache-subnet-group-name= --duration=
            --end-time= --engine= --engine-version= --filters=+ --global-replication-group-id= --marker= --max-records=
            --offering-type= --product-description= --replication-group-id= --replication-group-ids=+
            --reserved-cache-node-id= --reserved-cache-nodes-offering-id= --resource-name= --serverless-cache-name=
            --serverless-cache-snapshot-name= --service-update-name= --service-update-status=+
            --service-update-time-range= --snapshot-name= --snapshot-source= --snapshot-type= --source=
            --source-identifier= --source-type= --start-time= --update-action-status=+ --user-group-id= --user-id=
          text: >-
            --default-only --no-default-only --no-show-cache-clusters-not-in-replication-groups
            --no-show-cache-node-info --no-show-member-info --no-show-node-group-config
            --no-show-node-level-update-status --show-cache-clusters-not-in-replication-groups --show-cache-node-info
            --show-member-info --show-node-group-config --show-node-level-update-status
      wait:
        commands:
          cache-cluster-available cache-cluster-deleted replication-group-available replication-group-deleted:
            effect: read
            use: call
            operands: text
            flags:
              ref: --cache-cluster-id= --marker= --max-records= --replication-group-id=
              text: >-
                --no-show-cache-clusters-not-in-replication-groups --no-show-cache-node-info
                --show-cache-clusters-not-in-replication-groups --show-cache-node-info
      add-* authorize-* create-* delete-* disassociate-* modify-* reboot-* remove-* revoke-* start-*: {effect: write}
      help: {effect: read}
  elasticbeanstalk:
    commands:
      ? >-
        check-dns-availability describe-account-attributes describe-application-versions describe-applications
        describe-configuration-options describe-environment-health describe-environment-managed-action-history
        describe-environment-managed-actions describe-environment-resources describe-environments describe-events
        describe-instances-health describe-platform-version list-available-solution-stacks list-platform-branches
        list-platform-versions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-name= --application-names=+ --attribute-names=+ --cname-prefix= --end-time= --environment-id=
            --environment-ids=+ --environment-name= --environment-names=+ --filters=+ --included-deleted-back-to=
            --max-records= --options=+ --platform-arn= --request-id= --resource-arn= --severity= --solution-stack-name=
            --start-time= --status= --template-name= --version-label= --version-labels=+
          text: --include-deleted --no-include-deleted
      wait:
        commands:
          environment-exists environment-terminated environment-updated:
            effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --application-name= --environment-ids=+ --environment-names=+ --included-deleted-back-to= --max-records=
                --version-label=
              text: --include-deleted --no-include-deleted
      describe-configuration-settings retrieve-environment-info: {effect: credentials}
      associate-* create-* delete-* disassociate-* terminate-* update-*: {effect: write}
      help: {effect: read}
  elb:
    commands:
      ? >-
        describe-account-limits describe-instance-health describe-load-balancer-attributes
        describe-load-balancer-policies describe-load-balancer-policy-types describe-load-balancers describe-tags
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --instances=+ --load-balancer-name= --load-balancer-names=+ --marker= --policy-names=+ --policy-type-names=+
      wait:
        commands:
          any-instance-in-service instance-deregistered instance-in-service:
            effect: read
            use: call
            operands: text
            flags: {ref: --instances=+ --load-balancer-name=}
      add-* attach-* create-* delete-* deregister-* detach-* disable-* enable-* modify-* register-* remove-* set-*:
        effect: write
      help: {effect: read}
  elbv2:
    commands:
      ? >-
        describe-account-limits describe-capacity-reservation describe-listener-attributes
        describe-listener-certificates describe-listeners describe-load-balancer-attributes describe-load-balancers
        describe-rules describe-ssl-policies describe-tags describe-target-group-attributes describe-target-groups
        describe-target-health describe-trust-store-associations describe-trust-store-revocations describe-trust-stores
        get-resource-policy
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --include=+ --listener-arn= --listener-arns=+ --load-balancer-arn= --load-balancer-arns=+
            --load-balancer-type= --marker= --names=+ --resource-arn= --resource-arns=+ --revocation-ids=+ --rule-arns=+
            --target-group-arn= --target-group-arns=+ --targets=+ --trust-store-arn= --trust-store-arns=+
      wait:
        commands:
          load-balancer-available load-balancer-exists load-balancers-deleted target-deregistered target-in-service:
            effect: read
            use: call
            operands: text
            flags: {ref: --include=+ --load-balancer-arns=+ --marker= --names=+ --target-group-arn= --targets=+}
      get-trust-store-ca-certificates-bundle get-trust-store-revocation-content: {effect: credentials}
      add-* create-* delete-* deregister-* modify-* register-* remove-* set-*: {effect: write}
      help: {effect: read}
  emr:
    commands:
      ? >-
        describe-cluster describe-persistent-app-ui describe-release-label describe-security-configuration describe-step
        describe-studio get-auto-termination-policy get-block-public-access-configuration get-managed-scaling-policy
        get-session get-studio-session-mapping list-clusters list-instance-fleets list-instances
        list-notebook-executions list-release-labels list-security-configurations list-sessions list-steps
        list-studio-session-mappings list-studios list-supported-instance-types
      : effect: read
        use: call
        operands: text
        flags:
          text: --active --failed --terminated
          ref: >-
            --cluster-id= --cluster-states=+ --created-after= --created-before= --editor-id= --execution-engine-id=
            --filters= --from= --identity-id= --identity-name= --identity-type= --instance-fleet-id=
            --instance-fleet-type= --instance-group-id= --instance-group-types=+ --instance-states=+ --marker= --name=
            --persistent-app-ui-id= --release-label= --session-id= --session-states=+ --status= --step-id= --step-ids=+
            --step-states=+ --studio-id= --to=
      wait:
        commands:
          cluster-running cluster-terminated step-complete:
            effect: read
            use: call
            operands: text
            flags: {ref: --cluster-id= --step-id=}
      ? >-
        describe-notebook-execution get-cluster-session-credentials get-on-cluster-app-ui-presigned-url
        get-persistent-app-ui-presigned-url get-session-endpoint
      : {effect: credentials}
      ssh socks: {effect: run}
      add-* cancel-* create-* delete-* disable-* modify-* put-* remove-* restore-* start-* stop-* terminate-* update-*:
        effect: write
      help: {effect: read}
  es:
    commands:
      ? >-
        describe-domain-auto-tunes describe-domain-change-progress describe-elasticsearch-domain
        describe-elasticsearch-domain-config describe-elasticsearch-domains describe-elasticsearch-instance-type-limits
        describe-inbound-cross-cluster-search-connections describe-outbound-cross-cluster-search-connections
        describe-packages describe-reserved-elasticsearch-instance-offerings describe-reserved-elasticsearch-instances
        describe-vpc-endpoints get-compatible-elasticsearch-versions get-package-version-history get-upgrade-history
        get-upgrade-status list-domain-names list-domains-for-package list-elasticsearch-instance-types
        list-elasticsearch-versions list-packages-for-domain list-tags list-vpc-endpoint-access list-vpc-endpoints
        list-vpc-endpoints-for-domain
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --arn= --change-id= --domain-name= --domain-names=+ --elasticsearch-version= --engine-type= --filters=+
            --instance-type= --package-id= --reserved-elasticsearch-instance-id=
            --reserved-elasticsearch-instance-offering-id= --vpc-endpoint-ids=+
      add-* associate-* authorize-* cancel-* create-* delete-* remove-* revoke-* start-* update-*: {effect: write}
      help: {effect: read}
  events:
    commands:
      ? >-
        describe-api-destination describe-archive describe-endpoint describe-event-bus describe-event-source
        describe-partner-event-source describe-replay describe-rule list-api-destinations list-archives list-connections
        list-endpoints list-event-buses list-event-sources list-partner-event-source-accounts list-partner-event-sources
        list-replays list-rule-names-by-target list-rules list-tags-for-resource list-targets-by-rule test-event-pattern
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --archive-name= --connection-arn= --connection-state= --event= --event-bus-name= --event-pattern=
            --event-source-arn= --event-source-name= --home-region= --limit= --name= --name-prefix= --replay-name=
            --resource-arn= --rule= --state= --target-arn=
      describe-connection: {effect: credentials}
      cancel-* create-* delete-* disable-* enable-* put-* remove-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  firehose:
    commands:
      list-delivery-streams list-tags-for-delivery-stream:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --delivery-stream-name= --delivery-stream-type= --exclusive-start-delivery-stream-name=
            --exclusive-start-tag-key= --limit=
      describe-delivery-stream: {effect: credentials}
      create-* delete-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  fsx:
    commands:
      ? >-
        describe-backups describe-data-repository-associations describe-data-repository-tasks describe-file-caches
        describe-file-system-aliases describe-file-systems describe-s3-access-point-attachments
        describe-shared-vpc-configuration describe-snapshots describe-storage-virtual-machines describe-volumes
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --association-ids=+ --backup-ids=+ --client-request-token= --file-cache-ids=+ --file-system-id=
            --file-system-ids=+ --filters=+ --names=+ --resource-arn= --snapshot-ids=+ --storage-virtual-machine-ids=+
            --task-ids=+ --volume-ids=+
          text: --include-shared --no-include-shared
      associate-* cancel-* create-* delete-* detach-* disassociate-* restore-* start-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  glacier:
    commands:
      ? >-
        describe-job describe-vault get-data-retrieval-policy get-vault-access-policy get-vault-lock
        get-vault-notifications list-jobs list-multipart-uploads list-parts list-provisioned-capacity
        list-tags-for-vault list-vaults
      : effect: read
        use: call
        operands: text
        flags: {ref: --account-id= --completed= --job-id= --limit= --marker= --statuscode= --upload-id= --vault-name=}
      wait:
        commands:
          vault-exists vault-not-exists:
            effect: read
            use: call
            operands: text
            flags: {ref: --account-id= --vault-name=}
      get-job-output add-* create-* delete-* remove-* set-*: {effect: write}
      help: {effect: read}
  globalaccelerator:
    commands:
      ? >-
        describe-accelerator describe-accelerator-attributes describe-cross-account-attachment
        describe-custom-routing-accelerator describe-custom-routing-accelerator-attributes
        describe-custom-routing-endpoint-group describe-custom-routing-listener describe-endpoint-group
        describe-listener list-accelerators list-byoip-cidrs list-cross-account-attachments
        list-cross-account-resource-accounts list-cross-account-resources list-custom-routing-accelerators
        list-custom-routing-endpoint-groups list-custom-routing-listeners list-custom-routing-port-mappings
        list-custom-routing-port-mappings-by-destination list-endpoint-groups list-listeners list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --accelerator-arn= --attachment-arn= --destination-address= --endpoint-group-arn= --endpoint-id=
            --listener-arn= --resource-arn= --resource-owner-aws-account-id=
      add-* create-* delete-* remove-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  glue:
    commands:
      ? >-
        batch-get-blueprints batch-get-crawlers batch-get-custom-entity-types batch-get-iterable-forms
        batch-get-partition batch-get-table-optimizer describe-connection-type describe-inbound-integrations
        describe-integrations get-asset get-asset-type get-blueprint get-blueprint-run get-blueprint-runs get-catalog
        get-catalog-import-status get-catalogs get-classifier get-classifiers get-column-statistics-for-partition
        get-column-statistics-for-table get-column-statistics-task-run get-column-statistics-task-runs
        get-column-statistics-task-settings get-crawler get-crawler-metrics get-crawlers get-custom-entity-type
        get-data-catalog-encryption-settings get-data-catalog-export-configuration get-database get-databases
        get-dataflow-graph get-form-type get-glossary get-glossary-term get-glue-identity-center-configuration
        get-integration-resource-property get-integration-table-properties get-job-bookmark get-ml-task-run
        get-ml-task-runs get-ml-transform get-ml-transforms get-materialized-view-refresh-task-run get-partition
        get-partition-indexes get-partitions get-registry get-resource-policies get-resource-policy get-schema
        get-schema-by-definition get-schema-version get-schema-versions-diff get-security-configuration
        get-security-configurations get-statement get-table get-table-optimizer get-table-version get-table-versions
        get-tables get-tags get-usage-profile get-user-defined-function get-user-defined-functions
        get-workflow-run-properties list-asset-types list-blueprints list-column-statistics-task-runs
        list-connection-types list-crawlers list-crawls list-custom-entity-types list-dev-endpoints list-form-types
        list-glossaries list-glossary-terms list-integration-resource-properties list-integration-table-properties
        list-iterable-forms list-jobs list-ml-transforms list-materialized-view-refresh-task-runs list-registries
        list-schema-versions list-schemas list-statements list-table-optimizer-runs list-triggers list-usage-profiles
        list-workflows search-assets search-tables
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --asset-identifier= --attributes-to-get=+ --audit-context= --blueprint-name= --catalog-id= --column-names=+
            --column-statistics-task-run-id= --connection-type= --crawler-name= --crawler-name-list=+ --crawler-names=+
            --database-name= --dependent-job-name= --dev-endpoint-names=+ --endpoint-name= --entries=+ --expression=
            --filter= --filter-clause= --filters=+ --first-schema-version-number= --function-name= --function-type=
            --glossary-identifier= --id= --identifier= --integration-arn= --integration-identifier= --item-identifiers=+
            --iterable-form-name= --job-name= --marker= --materialized-view-refresh-task-run-id= --max-records= --name=
            --names=+ --parent-catalog-id= --partition-values=+ --partitions-to-get=+ --pattern= --python-script=
            --query-as-of-time= --query-session-context= --registry-id= --request-origin= --resource-arn=
            --resource-share-type= --run-id= --schema-definition= --schema-diff-type= --schema-id= --schema-version-id=
            --schema-version-number= --search-text= --second-schema-version-number= --segment= --session-id= --sort=
            --sort-criteria=+ --table-name= --tags= --target-arn= --task-run-id= --transaction-id= --transform-id=
            --trigger-names=+ --type= --version-id=
          text: >-
            --exclude-column-schema --has-databases --include-blueprint --include-graph --include-parameter-spec
            --include-root --include-status-details --no-exclude-column-schema --no-has-databases --no-include-blueprint
            --no-include-graph --no-include-parameter-spec --no-include-root --no-include-status-details
            --no-predecessors-included --no-recursive --predecessors-included --recursive
      ? >-
        associate-* cancel-* create-* delete-* disassociate-* modify-* put-* register-* remove-* run-* start-* stop-*
        tag-* untag-* update-*
      : {effect: write}
      get-job-runs:
        effect: read
        use: call fields
        flags: {ref: --job-name=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a job's arguments
            instead: add `--query 'JobRuns[].[Id,JobRunState,StartedOn,ErrorMessage]'`
          - {flag: --query, value: '*Arguments*', adds: reveals, why: may print a job's arguments}
          - flag: --query
            not_value: JobRuns\[\].?* JobRuns\[[0-9*]\].?* JobRuns\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print a job's arguments
      get-job-run:
        effect: read
        use: call fields
        flags: {ref: --job-name= --run-id=, text: --no-predecessors-included --predecessors-included}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a job's arguments
            instead: add `--query 'JobRun.[JobRunState,StartedOn,ErrorMessage]'`
          - {flag: --query, value: '*Arguments*', adds: reveals, why: may print a job's arguments}
          - {flag: --query, not_value: 'JobRun.?*', adds: reveals, why: may print a job's arguments}
      ? >-
        batch-get-dev-endpoints batch-get-jobs batch-get-triggers get-connection get-connections get-dashboard-url
        get-dev-endpoint get-dev-endpoints get-job get-jobs get-session get-session-endpoint get-trigger get-triggers
        list-sessions
      : {effect: credentials}
      # The graph holds each job's arguments.
      batch-get-workflows get-workflow get-workflow-run get-workflow-runs:
        effect: read
        use: call
        operands: text
        flags: {ref: --name= --names=+ --run-id=, text: --no-include-graph, reveals: --include-graph}
      help: {effect: read}
  guardduty:
    commands:
      ? >-
        describe-malware-scans describe-organization-configuration describe-publishing-destination
        get-administrator-account get-coverage-statistics get-custom-detection-rule
        get-custom-detection-rule-association get-custom-detection-rule-org-configuration get-detector get-filter
        get-findings get-findings-statistics get-ip-set get-investigation get-invitations-count
        get-malware-protection-plan get-malware-scan get-malware-scan-settings get-master-account get-member-detectors
        get-members get-organization-statistics get-remaining-free-trial-days get-threat-entity-set get-threat-intel-set
        get-trusted-entity-set get-usage-statistics list-coverage list-custom-detection-rule-associations
        list-custom-detection-rule-org-configurations list-custom-detection-rules list-detectors list-filters
        list-findings list-ip-sets list-investigations list-invitations list-malware-protection-plans list-malware-scans
        list-members list-organization-admin-accounts list-publishing-destinations list-tags-for-resource
        list-threat-entity-sets list-threat-intel-sets list-trusted-entity-sets
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-ids=+ --association-id= --destination-id= --detector-id= --filter-criteria= --filter-name=
            --filters=+ --finding-criteria= --finding-ids=+ --finding-statistic-types=+ --group-by= --investigation-id=
            --ip-set-id= --malware-protection-plan-id= --mode= --only-associated= --order-by= --resource-arn= --rule-id=
            --scan-id= --sort-criteria= --statistics-type=+ --status= --threat-entity-set-id= --threat-intel-set-id=
            --trusted-entity-set-id= --unit= --usage-criteria= --usage-statistic-type=
      create-* delete-* disable-* disassociate-* enable-* send-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  health:
    commands:
      ? >-
        describe-affected-accounts-for-organization describe-affected-entities
        describe-affected-entities-for-organization describe-entity-aggregates
        describe-entity-aggregates-for-organization describe-event-aggregates describe-event-details
        describe-event-details-for-organization describe-event-types describe-events describe-events-for-organization
        describe-health-service-status-for-organization
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --aggregate-field= --aws-account-ids=+ --event-arn= --event-arns=+ --filter= --locale=
            --organization-entity-account-filters=+ --organization-entity-filters=+
            --organization-event-detail-filters=+
      disable-* enable-*: {effect: write}
      help: {effect: read}
  iam:
    commands:
      ? >-
        get-access-key-last-used get-account-authorization-details get-account-password-policy get-account-properties
        get-account-summary get-context-keys-for-custom-policy get-context-keys-for-principal-policy
        get-credential-report get-group get-group-policy get-instance-profile get-login-profile get-mfa-device
        get-open-id-connect-provider get-organizations-access-report get-outbound-web-identity-federation-info
        get-policy get-policy-version get-role get-role-policy get-role-template-version get-saml-provider
        get-ssh-public-key get-server-certificate get-service-last-accessed-details
        get-service-last-accessed-details-with-entities get-service-linked-role-deletion-status get-user get-user-policy
        list-access-keys list-account-aliases list-attached-group-policies list-attached-role-policies
        list-attached-user-policies list-delegation-requests list-entities-for-policy list-group-policies list-groups
        list-groups-for-user list-instance-profile-tags list-instance-profiles list-instance-profiles-for-role
        list-mfa-device-tags list-mfa-devices list-open-id-connect-provider-tags list-open-id-connect-providers
        list-organizations-features list-policies list-policies-granting-service-access list-policy-tags
        list-policy-versions list-role-policies list-role-tags list-roles list-saml-provider-tags list-saml-providers
        list-ssh-public-keys list-server-certificate-tags list-server-certificates list-service-specific-credentials
        list-signing-certificates list-user-policies list-user-tags list-users list-virtual-mfa-devices
        simulate-custom-policy simulate-principal-policy
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --access-key-id= --action-names=+ --arn= --assignment-status= --caller-arn= --context-entries=+
            --deletion-task-id= --encoding= --entity-filter= --filter=+ --group-name= --instance-profile-name= --job-id=
            --marker= --minor-version= --open-id-connect-provider-arn= --ordered-organization-policy-input-list=+
            --owner-id= --path-prefix= --permissions-boundary-policy-input-list=+ --policy-arn=
            --policy-exclusion-list=+ --policy-input-list=+ --policy-name= --policy-source-arn= --policy-usage-filter=
            --resource-arns=+ --resource-handling-option= --resource-owner= --resource-policy= --role-name=
            --saml-provider-arn= --scope= --serial-number= --server-certificate-name= --service-name=
            --service-namespace= --service-namespaces=+ --sort-key= --ssh-public-key-id= --template-arn= --user-name=
            --version-id=
          text: --all-users --no-all-users --no-only-attached --only-attached
      wait:
        commands:
          instance-profile-exists policy-exists role-exists user-exists:
            effect: read
            use: call
            operands: text
            flags: {ref: --instance-profile-name= --policy-arn= --role-name= --user-name=}
      ? >-
        add-* associate-* attach-* change-* create-* delete-* detach-* disable-* enable-* put-* remove-* send-* set-*
        tag-* untag-* update-*
      : {effect: write}
      create-access-key create-service-specific-credential create-virtual-mfa-device reset-service-specific-credential:
        effect: credentials
      help: {effect: read}
  identitystore:
    commands:
      ? >-
        describe-group describe-group-membership describe-user get-group-id get-group-membership-id get-user-id
        list-group-memberships list-group-memberships-for-member list-groups list-users
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alternate-identifier= --extensions=+ --filters=+ --group-id= --identity-store-id= --member-id=
            --membership-id= --user-id=
      create-* delete-* update-*: {effect: write}
      help: {effect: read}
  inspector2:
    commands:
      ? >-
        batch-get-account-status batch-get-code-snippet batch-get-finding-details batch-get-free-trial-info
        batch-get-member-ec2-deep-inspection-status describe-organization-configuration get-cis-scan-result-details
        get-clusters-for-image get-code-security-scan get-code-security-scan-configuration get-configuration
        get-delegated-admin-account get-ec2-deep-inspection-configuration get-encryption-key get-findings-report-status
        get-member get-sbom-export list-account-permissions list-cis-scan-configurations
        list-cis-scan-results-aggregated-by-checks list-cis-scan-results-aggregated-by-target-resource list-cis-scans
        list-code-security-integrations list-code-security-scan-configuration-associations
        list-code-security-scan-configurations list-connector-scan-configurations list-connectors list-coverage
        list-coverage-statistics list-delegated-admin-accounts list-filters list-finding-aggregations list-findings
        list-members list-tags-for-resource list-usage-totals search-vulnerabilities
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --account-ids=+ --action= --aggregation-request= --aggregation-type= --arns=+
            --aws-config-connector-arns=+ --detail-level= --filter= --filter-criteria= --finding-arns=+ --group-by=
            --report-id= --resource= --resource-arn= --resource-type= --scan-arn= --scan-configuration-arn= --scan-id=
            --scan-type= --service= --sort-by= --sort-criteria= --sort-order= --target-resource-id=
          text: --no-only-associated --only-associated
      wait:
        commands:
          connector-connected connector-deleted connector-enabled:
            effect: read
            use: call
            operands: text
            flags: {ref: --filter-criteria=}
      get-cis-scan-report get-code-security-integration: {effect: credentials}
      ? >-
        associate-* cancel-* create-* delete-* disable-* disassociate-* enable-* send-* start-* stop-* tag-* untag-*
        update-*
      : {effect: write}
      help: {effect: read}
  kafka:
    commands:
      ? >-
        describe-cluster describe-cluster-v2 describe-channel describe-cluster-operation describe-cluster-operation-v2
        describe-configuration describe-configuration-revision describe-replicator describe-topic
        describe-topic-partitions describe-vpc-connection get-bootstrap-brokers get-compatible-kafka-versions
        get-cluster-policy list-cluster-operations list-cluster-operations-v2 list-clusters list-clusters-v2
        list-channels list-configuration-revisions list-configurations list-kafka-versions list-nodes list-replicators
        list-scram-secrets list-tags-for-resource list-client-vpc-connections list-topics list-vpc-connections
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --arn= --channel-arn= --cluster-arn= --cluster-name-filter= --cluster-operation-arn= --cluster-type-filter=
            --replicator-arn= --replicator-name-filter= --resource-arn= --revision= --topic-name= --topic-name-filter=
      create-* delete-* put-* reboot-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  kendra:
    commands:
      ? >-
        batch-get-document-status describe-access-control-configuration describe-data-source describe-experience
        describe-faq describe-featured-results-set describe-index describe-principal-mapping
        describe-query-suggestions-block-list describe-query-suggestions-config describe-thesaurus get-query-suggestions
        get-snapshots list-access-control-configurations list-data-source-sync-jobs list-data-sources
        list-entity-personas list-experience-entities list-experiences list-faqs list-featured-results-sets
        list-groups-older-than-ordering-id list-indices list-query-suggestions-block-lists list-tags-for-resource
        list-thesauri query
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attribute-filter= --attribute-suggestions-config= --collapse-configuration= --data-source-id=
            --document-info-list=+ --document-relevance-override-configurations=+ --facets=+ --featured-results-set-id=
            --group-id= --id= --index-id= --interval= --max-suggestions-count= --metric-type= --ordering-id=
            --page-number= --query-result-type-filter= --query-text= --requested-document-attributes=+ --resource-arn=
            --sorting-configuration= --sorting-configurations=+ --spell-correction-configuration= --start-time-filter=
            --status-filter= --suggestion-types=+ --user-context= --visitor-id=
      associate-* create-* delete-* disassociate-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  kinesis:
    commands:
      ? >-
        describe-account-settings describe-channel describe-limits describe-stream describe-stream-consumer
        describe-stream-summary get-records get-resource-policy get-shard-iterator list-channels list-shards
        list-stream-consumers list-streams list-tags-for-resource list-tags-for-stream
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --channel-arn= --consumer-arn= --consumer-name= --exclusive-start-shard-id= --exclusive-start-stream-name=
            --exclusive-start-tag-key= --limit= --resource-arn= --shard-filter= --shard-id= --shard-iterator=
            --shard-iterator-type= --starting-sequence-number= --stream-arn= --stream-creation-timestamp=
            --stream-filter=+ --stream-id= --stream-name= --timestamp=
          text: --dry-run --no-dry-run
      wait:
        commands:
          channel-active stream-exists stream-not-exists:
            effect: read
            use: call
            operands: text
            flags: {ref: --channel-arn= --exclusive-start-shard-id= --limit= --stream-arn= --stream-id= --stream-name=}
      ? >-
        add-* create-* delete-* deregister-* disable-* enable-* put-* register-* remove-* start-* stop-* tag-* untag-*
        update-*
      : {effect: write}
      help: {effect: read}
  kms:
    commands:
      ? >-
        describe-custom-key-stores describe-key get-key-last-usage get-key-policy get-key-rotation-status get-public-key
        list-aliases list-grants list-key-policies list-key-rotations list-keys list-resource-tags list-retirable-grants
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --custom-key-store-id= --custom-key-store-name= --grant-id= --grant-tokens=+ --grantee-principal=
            --grantee-service-principal= --include-key-material= --key-id= --limit= --marker= --policy-name=
            --retiring-principal= --retiring-service-principal=
      ? >-
        decapsulate decrypt derive-shared-secret encapsulate generate-data-key generate-data-key-pair
        get-parameters-for-import
      : {effect: credentials}
      cancel-* create-* delete-* disable-* enable-* put-* revoke-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  lambda:
    commands:
      ? >-
        get-account-settings get-alias get-capacity-provider get-code-signing-config get-durable-execution
        get-durable-execution-history get-durable-execution-state get-event-source-mapping
        get-function-code-signing-config get-function-concurrency get-function-event-invoke-config
        get-function-recursion-config get-function-scaling-config get-function-url-config get-layer-version-policy
        get-policy get-provisioned-concurrency-config get-resource-policy get-runtime-management-config list-aliases
        list-capacity-providers list-code-signing-configs list-durable-executions-by-function list-event-source-mappings
        list-function-event-invoke-configs list-function-url-configs list-function-versions-by-capacity-provider
        list-functions-by-code-signing-config list-layer-versions list-layers list-provisioned-concurrency-configs
        list-tags
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --capacity-provider-name= --checkpoint-token= --code-signing-config-arn= --compatible-architecture=
            --compatible-runtime= --durable-execution-arn= --durable-execution-name= --event-source-arn=
            --function-name= --function-version= --layer-name= --marker= --name= --qualifier= --resource=
            --resource-arn= --started-after= --started-before= --state= --statuses=+ --uuid= --version-number=
          text: --include-execution-data --no-include-execution-data --no-reverse-order --reverse-order
      get-function:
        effect: read
        use: call
        flags: {ref: --function-name= --qualifier=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query 'Configuration.[State,Runtime,LastModified]'`
          - flag: --query
            value: '*Environment* *@* *"* *[|&]* *\**'
            adds: reveals
            why: may print environment variables
          - {flag: --query, not_value: Configuration.*, adds: reveals, why: may print environment variables}
      get-function-configuration:
        effect: read
        use: call
        flags: {ref: --function-name= --qualifier=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query '[State,Runtime,Timeout,MemorySize]'`
          - flag: --query
            value: '*Environment* *@* *"* *[|&]* *\**'
            adds: reveals
            why: may print environment variables
          - {flag: --query, not_value: '?*', adds: reveals, why: may print environment variables}
      list-functions:
        effect: read
        use: call
        flags: {ref: --function-version= --marker= --master-region=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query 'Functions[].[FunctionName,Runtime]'`
          - flag: --query
            value: '*Environment* *@* *"* *[|&]* *.*\**'
            adds: reveals
            why: may print environment variables
          - flag: --query
            not_value: 'Functions\[\].* Functions\[\*\].*'
            adds: reveals
            why: may print environment variables
      list-versions-by-function:
        effect: read
        use: call
        flags: {ref: --function-name= --marker=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints environment variables
            instead: add `--query 'Versions[].[Version,LastModified]'`
          - flag: --query
            value: '*Environment* *@* *"* *[|&]* *.*\**'
            adds: reveals
            why: may print environment variables
          - flag: --query
            not_value: 'Versions\[\].* Versions\[\*\].*'
            adds: reveals
            why: may print environment variables
      wait:
        commands:
          ? >-
            function-active function-active-v2 function-exists function-updated function-updated-v2
            published-version-active
          : {effect: read, use: call, operands: text, flags: {ref: --function-name= --qualifier=}}
      get-layer-version get-layer-version-by-arn: {effect: credentials}
      invoke: {effect: run}
      invoke-async: {effect: run, also: aws lambda invoke}
      add-* create-* delete-* put-* remove-* send-* stop-* tag-* untag-* update-*: {effect: write}
      publish-version update-function-code update-function-configuration: {effect: write, use: echo}
      help: {effect: read}
  lightsail:
    commands:
      ? >-
        get-active-names get-alarms get-auto-snapshots get-blueprints get-bucket-bundles get-bucket-metric-data
        get-buckets get-bundles get-certificates get-cloud-formation-stack-records get-contact-methods
        get-container-api-metadata get-container-images get-container-log get-container-service-metric-data
        get-container-service-powers get-cost-estimate get-disk get-disk-snapshot get-disk-snapshots get-disks
        get-distribution-bundles get-distribution-latest-cache-reset get-distribution-metric-data get-distributions
        get-domain get-domains get-export-snapshot-records get-instance get-instance-metric-data
        get-instance-port-states get-instance-snapshot get-instance-snapshots get-instance-state get-instances
        get-key-pair get-key-pairs get-load-balancer get-load-balancer-metric-data get-load-balancer-tls-certificates
        get-load-balancer-tls-policies get-load-balancers get-operation get-operations get-operations-for-resource
        get-profile get-regions get-relational-database get-relational-database-blueprints
        get-relational-database-bundles get-relational-database-events get-relational-database-log-events
        get-relational-database-log-streams get-relational-database-metric-data get-relational-database-parameters
        get-relational-database-snapshot get-relational-database-snapshots get-relational-databases get-setup-history
        get-static-ip get-static-ips
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alarm-name= --app-category= --bucket-name= --certificate-name= --certificate-statuses=+ --container-name=
            --disk-name= --disk-snapshot-name= --distribution-name= --domain-name= --duration-in-minutes= --end-time=
            --filter-pattern= --instance-name= --instance-snapshot-name= --key-pair-name= --load-balancer-name=
            --log-stream-name= --metric-name= --monitored-resource-name= --operation-id= --page-token= --period=
            --protocols=+ --relational-database-name= --relational-database-snapshot-name= --resource-name=
            --service-name= --start-time= --static-ip-name= --statistics=+ --unit=
          text: >-
            --include-availability-zones --include-certificate-details --include-connected-resources --include-cors
            --include-default-key-pair --include-inactive --include-relational-database-availability-zones
            --no-include-availability-zones --no-include-certificate-details --no-include-connected-resources
            --no-include-cors --no-include-default-key-pair --no-include-inactive
            --no-include-relational-database-availability-zones --no-start-from-head --start-from-head
      ? >-
        create-bucket-access-key create-container-service-registry-login create-gui-session-access-details
        create-key-pair download-default-key-pair get-bucket-access-keys get-container-service-deployments
        get-container-services get-instance-access-details get-relational-database-master-user-password
      : {effect: credentials}
      ? >-
        attach-* create-* delete-* detach-* disable-* enable-* put-* reboot-* register-* send-* set-* start-* stop-*
        tag-* untag-* update-*
      : {effect: write}
      help: {effect: read}
  logs:
    commands:
      ? >-
        describe-account-policies describe-configuration-templates describe-deliveries describe-delivery-destinations
        describe-delivery-sources describe-destinations describe-export-tasks describe-field-indexes
        describe-import-task-batches describe-import-tasks describe-index-policies describe-log-groups
        describe-log-streams describe-lookup-tables describe-metric-filters describe-queries describe-query-definitions
        describe-resource-policies describe-subscription-filters filter-log-events get-data-protection-policy
        get-delivery get-delivery-destination get-delivery-destination-policy get-delivery-source get-integration
        get-log-anomaly-detector get-log-events get-log-fields get-log-group-fields get-log-record get-lookup-table
        get-query-results get-scheduled-query get-scheduled-query-history get-storage-tier-policy get-transformer
        list-aggregate-log-group-summaries list-anomalies list-integrations list-log-anomaly-detectors list-log-groups
        list-log-groups-for-query list-scheduled-queries list-sources-for-s3-table-integration
        list-syslog-configurations list-tags-for-resource list-tags-log-group start-query test-metric-filter
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-identifiers=+ --anomaly-detector-arn= --batch-import-status=+ --data-source-name=
            --data-source-type= --data-sources=+ --delivery-destination-name= --delivery-destination-types=+
            --destination-name-prefix= --end-time= --execution-statuses=+ --field-index-names=+ --filter-log-group-arn=
            --filter-name-prefix= --filter-pattern= --group-by= --id= --identifier= --import-id= --import-source-arn=
            --import-status= --index-categories=+ --integration-arn= --integration-name= --integration-name-prefix=
            --integration-status= --integration-type= --limit= --log-event-messages=+ --log-group-class=
            --log-group-identifier= --log-group-identifiers=+ --log-group-name= --log-group-name-pattern=
            --log-group-name-prefix= --log-group-names=+ --log-group-tags=+ --log-record-pointer= --log-stream-name=
            --log-stream-name-prefix= --log-stream-names=+ --log-types=+ --lookup-table-arn= --lookup-table-name-prefix=
            --metric-name= --metric-namespace= --name= --order-by= --policy-name= --policy-scope= --policy-type=
            --query-definition-name-prefix= --query-id= --query-language= --query-string= --resource-arn=
            --resource-types=+ --schedule-type= --service= --start-time= --state= --status= --status-code=
            --suppression-state= --task-id= --time= --vpc-endpoint-id=
          text: >-
            --descending --include-linked-accounts --interleaved --no-descending --no-include-linked-accounts
            --no-interleaved --no-start-from-head --no-unmask --start-from-head
          reveals: --unmask
        when:
          - flag: --query-string
            value: '*[uU][nN][mM][aA][sS][kK]* *file://*'
            adds: reveals
            why: may show what the log group's data protection policy hides
      start-live-tail:
        effect: read
        flags:
          ref: --log-group-identifiers=+ --log-stream-names=+ --log-stream-name-prefixes=+ --log-event-filter-pattern=
      tail:
        effect: read
        also: aws logs filter-log-events
        operands: ref
        flags:
          ref: --filter-pattern= --format= --log-stream-name-prefix= --log-stream-names=+ --since=
          text: --follow
      associate-* cancel-* create-* delete-* disassociate-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  memorydb:
    commands:
      ? >-
        describe-acls describe-clusters describe-engine-versions describe-events describe-multi-region-clusters
        describe-multi-region-parameter-groups describe-multi-region-parameters describe-parameter-groups
        describe-parameters describe-reserved-nodes describe-reserved-nodes-offerings describe-service-updates
        describe-snapshots describe-subnet-groups describe-users list-allowed-multi-region-cluster-updates
        list-allowed-node-type-updates list-tags
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --acl-name= --cluster-name= --cluster-names=+ --duration= --end-time= --engine= --engine-version=
            --filters=+ --multi-region-cluster-name= --multi-region-parameter-group-name= --node-type= --offering-type=
            --parameter-group-family= --parameter-group-name= --reservation-id= --reserved-nodes-offering-id=
            --resource-arn= --service-update-name= --snapshot-name= --source= --source-name= --source-type=
            --start-time= --status=+ --subnet-group-name= --user-name=
          text: >-
            --default-only --no-default-only --no-show-cluster-details --no-show-detail --no-show-shard-details
            --show-cluster-details --show-detail --show-shard-details
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  mq:
    commands:
      ? >-
        describe-broker describe-broker-engine-types describe-broker-instance-options describe-configuration
        describe-shared-resources describe-user list-brokers list-configuration-revisions list-configurations list-tags
        list-users
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --broker-id= --configuration-id= --engine-type= --host-instance-type= --resource-arn= --storage-type=
            --username=
      create-* delete-* reboot-* update-*: {effect: write}
      help: {effect: read}
  neptune:
    # It calls RDS's API.
    also: aws rds
    commands:
      ? >-
        describe-db-cluster-endpoints describe-db-cluster-parameter-groups describe-db-cluster-parameters
        describe-db-cluster-snapshot-attributes describe-db-cluster-snapshots describe-db-clusters
        describe-db-engine-versions describe-db-instances describe-db-parameter-groups describe-db-parameters
        describe-db-subnet-groups describe-engine-default-cluster-parameters describe-engine-default-parameters
        describe-event-categories describe-event-subscriptions describe-events describe-global-clusters
        describe-orderable-db-instance-options describe-pending-maintenance-actions
        describe-valid-db-instance-modifications list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --db-cluster-endpoint-identifier= --db-cluster-identifier= --db-cluster-parameter-group-name=
            --db-cluster-snapshot-identifier= --db-instance-class= --db-instance-identifier=
            --db-parameter-group-family= --db-parameter-group-name= --db-subnet-group-name= --duration= --end-time=
            --engine= --engine-version= --event-categories=+ --filters=+ --global-cluster-identifier= --license-model=
            --marker= --max-records= --resource-identifier= --resource-name= --snapshot-type= --source=
            --source-identifier= --source-type= --start-time= --subscription-name=
          text: >-
            --default-only --include-public --include-shared --list-supported-character-sets --list-supported-timezones
            --no-default-only --no-include-public --no-include-shared --no-list-supported-character-sets
            --no-list-supported-timezones --no-vpc --vpc
      wait:
        commands:
          db-instance-available db-instance-deleted:
            effect: read
            use: call
            operands: text
            flags: {ref: --db-instance-identifier= --filters=+ --marker= --max-records=}
      add-* create-* delete-* modify-* reboot-* remove-* restore-* start-* stop-*: {effect: write}
      help: {effect: read}
  network-firewall:
    commands:
      ? >-
        describe-container-association describe-firewall describe-firewall-metadata describe-firewall-policy
        describe-flow-operation describe-logging-configuration describe-proxy describe-proxy-configuration
        describe-proxy-rule describe-proxy-rule-group describe-resource-policy describe-rule-group
        describe-rule-group-metadata describe-rule-group-summary describe-tls-inspection-configuration
        describe-vpc-endpoint-association get-analysis-report-results list-analysis-reports list-container-associations
        list-firewall-policies list-firewalls list-flow-operation-results list-flow-operations list-proxies
        list-proxy-configurations list-proxy-rule-groups list-rule-groups list-tls-inspection-configurations
        list-tags-for-resource list-vpc-endpoint-associations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --analysis-report-id= --availability-zone= --container-association-arn= --container-association-name=
            --firewall-arn= --firewall-name= --firewall-policy-arn= --firewall-policy-name= --flow-operation-id=
            --flow-operation-type= --managed-type= --proxy-arn= --proxy-configuration-arn= --proxy-configuration-name=
            --proxy-name= --proxy-rule-group-arn= --proxy-rule-group-name= --proxy-rule-name= --resource-arn=
            --rule-group-arn= --rule-group-name= --scope= --subscription-status= --tls-inspection-configuration-arn=
            --tls-inspection-configuration-name= --type= --vpc-endpoint-association-arn= --vpc-endpoint-id= --vpc-ids=+
          text: --analyze-rule-group --no-analyze-rule-group
      associate-* attach-* create-* delete-* detach-* disassociate-* put-* start-* tag-* untag-* update-*:
        effect: write
      help: {effect: read}
  opensearch:
    commands:
      ? >-
        describe-data-source-attachment describe-domain describe-domain-auto-tunes describe-domain-change-progress
        describe-domain-config describe-domain-health describe-domain-nodes describe-domains describe-dry-run-progress
        describe-inbound-connections describe-insight-details describe-instance-type-limits
        describe-outbound-connections describe-packages describe-reserved-instance-offerings describe-reserved-instances
        describe-vpc-endpoints get-application get-capability get-compatible-versions get-data-source
        get-default-application-setting get-direct-query-data-source get-domain-maintenance-status get-index
        get-migration get-package-version-history get-upgrade-history get-upgrade-status list-applications
        list-data-source-attachments list-data-sources list-direct-query-data-sources list-domain-maintenances
        list-domain-names list-domains-for-package list-insights list-instance-type-details list-migrations
        list-packages-for-domain list-scheduled-actions list-tags list-versions list-vpc-endpoint-access
        list-vpc-endpoints list-vpc-endpoints-for-domain
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --action= --application-id= --arn= --capability-name= --change-id= --data-source-arn= --data-source-name=
            --domain-name= --domain-names=+ --dry-run-id= --engine-type= --engine-version= --entity= --filters=+ --id=
            --index-name= --insight-id= --instance-type= --maintenance-id= --migration-id= --name= --package-id=
            --reserved-instance-id= --reserved-instance-offering-id= --sort-order= --status= --statuses=+ --time-range=
            --vpc-endpoint-ids=+
          text: >-
            --load-dry-run-config --no-load-dry-run-config --no-retrieve-azs --no-show-html-content --retrieve-azs
            --show-html-content
      ? >-
        add-* associate-* attach-* authorize-* cancel-* create-* delete-* deregister-* detach-* put-* register-*
        remove-* revoke-* start-* update-*
      : {effect: write}
      help: {effect: read}
  organizations:
    commands:
      ? >-
        describe-account describe-create-account-status describe-effective-policy describe-handshake
        describe-organization describe-organizational-unit describe-policy describe-resource-policy
        describe-responsibility-transfer list-aws-service-access-for-organization list-accounts list-accounts-for-parent
        list-accounts-with-invalid-effective-policy list-children list-create-account-status
        list-delegated-administrators list-delegated-services-for-account list-effective-policy-validation-errors
        list-handshakes-for-account list-handshakes-for-organization list-inbound-responsibility-transfers
        list-organizational-units-for-parent list-outbound-responsibility-transfers list-parents list-policies
        list-policies-for-target list-roots list-tags-for-resource list-targets-for-policy
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --child-id= --child-type= --create-account-request-id= --filter= --handshake-id= --id=
            --organizational-unit-id= --parent-id= --policy-id= --policy-type= --resource-id= --service-principal=
            --states=+ --target-id= --type=
      ? >-
        attach-* cancel-* create-* delete-* deregister-* detach-* disable-* enable-* put-* register-* remove-* tag-*
        terminate-* untag-* update-*
      : {effect: write}
      help: {effect: read}
  pi:
    commands:
      ? >-
        describe-dimension-keys get-dimension-key-details get-performance-analysis-report get-resource-metadata
        get-resource-metrics list-available-resource-dimensions list-available-resource-metrics
        list-performance-analysis-report-recommendations list-performance-analysis-reports list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --accept-language= --additional-metrics=+ --analysis-report-id= --authorized-actions=+ --end-time= --filter=
            --group= --group-by= --group-identifier= --identifier= --metric= --metric-queries=+ --metric-types=+
            --metrics=+ --partition-by= --period-alignment= --period-in-seconds= --recommendation-ids=+
            --requested-dimensions=+ --resource-arn= --service-type= --start-time= --text-format=
          text: --list-tags --no-list-tags
      create-* delete-* tag-* untag-*: {effect: write}
      help: {effect: read}
  pricing:
    commands:
      describe-services get-attribute-values get-products list-price-lists:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attribute-name= --currency-code= --effective-date= --filters=+ --format-version= --region-code=
            --service-code=
      help: {effect: read}
  quicksight:
    commands:
      ? >-
        describe-analysis describe-dashboard describe-data-set describe-data-set-permissions describe-group
        describe-ingestion describe-user list-analyses list-dashboard-versions list-dashboards list-data-sets
        list-data-sources list-groups list-ingestions list-namespaces list-templates list-users
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alias-name= --analysis-id= --aws-account-id= --dashboard-id= --data-set-id= --group-name= --ingestion-id=
            --namespace= --user-name= --version-number=
      cancel-* create-* delete-* put-* register-* restore-* start-* tag-* untag-* update-*: {effect: write}
      generate-embed-url-* get-dashboard-embed-url get-session-embed-url: {effect: credentials}
      help: {effect: read}
  ram:
    commands:
      ? >-
        get-permission get-resource-policies get-resource-share-associations get-resource-share-invitations
        get-resource-shares list-pending-invitation-resources list-permission-associations list-permission-versions
        list-permissions list-principals list-replace-permission-associations-work list-resource-share-permissions
        list-resource-types list-resources list-source-associations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --association-status= --association-type= --feature-set= --name= --permission-arn= --permission-type=
            --permission-version= --principal= --principals=+ --resource-arn= --resource-arns=+ --resource-owner=
            --resource-region-scope= --resource-share-arn= --resource-share-arns=+ --resource-share-invitation-arn=
            --resource-share-invitation-arns=+ --resource-share-status= --resource-type= --source-id= --source-type=
            --status= --tag-filters=+ --work-ids=+
          text: --default-version --no-default-version
      associate-* create-* delete-* disassociate-* enable-* set-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  rds:
    commands:
      ? >-
        describe-account-attributes describe-blue-green-deployments describe-certificates
        describe-db-cluster-automated-backups describe-db-cluster-backtracks describe-db-cluster-endpoints
        describe-db-cluster-parameter-groups describe-db-cluster-parameters describe-db-cluster-snapshot-attributes
        describe-db-cluster-snapshots describe-db-clusters describe-db-engine-versions
        describe-db-instance-automated-backups describe-db-instances describe-db-log-files
        describe-db-major-engine-versions describe-db-parameter-groups describe-db-parameters describe-db-proxies
        describe-db-proxy-endpoints describe-db-proxy-target-groups describe-db-proxy-targets
        describe-db-recommendations describe-db-security-groups describe-db-shard-groups describe-db-snapshot-attributes
        describe-db-snapshot-tenant-databases describe-db-snapshots describe-db-subnet-groups
        describe-engine-default-cluster-parameters describe-engine-default-parameters describe-event-categories
        describe-event-subscriptions describe-events describe-export-tasks describe-global-clusters
        describe-integrations describe-option-group-options describe-option-groups
        describe-orderable-db-instance-options describe-pending-maintenance-actions describe-reserved-db-instances
        describe-reserved-db-instances-offerings describe-serverless-v2-platform-versions describe-source-regions
        describe-tenant-databases describe-valid-db-instance-modifications download-db-log-file-portion
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --availability-zone-group= --backtrack-identifier= --blue-green-deployment-identifier=
            --certificate-identifier= --db-cluster-endpoint-identifier= --db-cluster-identifier=
            --db-cluster-parameter-group-name= --db-cluster-resource-id= --db-cluster-snapshot-identifier=
            --db-instance-automated-backups-arn= --db-instance-class= --db-instance-identifier=
            --db-parameter-group-family= --db-parameter-group-name= --db-proxy-endpoint-name= --db-proxy-name=
            --db-security-group-name= --db-shard-group-identifier= --db-snapshot-identifier= --db-subnet-group-name=
            --dbi-resource-id= --duration= --end-time= --engine= --engine-name= --engine-version= --event-categories=+
            --export-task-identifier= --file-last-written= --file-size= --filename-contains= --filters=+
            --global-cluster-identifier= --integration-identifier= --last-updated-after= --last-updated-before=
            --lease-id= --license-model= --locale= --log-file-name= --major-engine-version= --marker= --max-records=
            --number-of-lines= --offering-type= --option-group-name= --product-description= --region-name=
            --reserved-db-instance-id= --reserved-db-instances-offering-id= --resource-identifier= --resource-name=
            --serverless-v2-platform-version= --snapshot-type= --source= --source-arn= --source-identifier=
            --source-type= --start-time= --subscription-name= --target-group-name= --tenant-db-name=
          text: >-
            --default-only --include-all --include-public --include-shared --list-supported-character-sets
            --list-supported-timezones --multi-az --no-default-only --no-include-all --no-include-public
            --no-include-shared --no-list-supported-character-sets --no-list-supported-timezones --no-multi-az --no-vpc
            --vpc
      wait:
        commands:
          ? >-
            db-cluster-available db-cluster-deleted db-cluster-snapshot-available db-cluster-snapshot-deleted
            db-instance-available db-instance-deleted db-snapshot-available db-snapshot-completed db-snapshot-deleted
            tenant-database-available tenant-database-deleted
          : effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --db-cluster-identifier= --db-cluster-resource-id= --db-cluster-snapshot-identifier=
                --db-instance-identifier= --db-snapshot-identifier= --dbi-resource-id= --filters=+ --marker=
                --max-records= --snapshot-type= --tenant-db-name=
              text: --include-public --include-shared --no-include-public --no-include-shared
      generate-db-auth-token: {effect: credentials}
      ? >-
        add-* authorize-* cancel-* create-* delete-* deregister-* disable-* enable-* modify-* reboot-* register-*
        remove-* restore-* revoke-* start-* stop-*
      : {effect: write}
      help: {effect: read}
  redshift:
    commands:
      ? >-
        describe-account-attributes describe-cluster-db-revisions describe-cluster-parameter-groups
        describe-cluster-parameters describe-cluster-security-groups describe-cluster-snapshots
        describe-cluster-subnet-groups describe-cluster-tracks describe-cluster-versions describe-clusters
        describe-custom-domain-associations describe-data-shares describe-data-shares-for-consumer
        describe-data-shares-for-producer describe-default-cluster-parameters describe-endpoint-access
        describe-endpoint-authorization describe-event-categories describe-event-subscriptions describe-events
        describe-hsm-client-certificates describe-hsm-configurations describe-inbound-integrations describe-integrations
        describe-logging-status describe-node-configuration-options describe-orderable-cluster-options describe-partners
        describe-qev2-idc-applications describe-redshift-idc-applications describe-reserved-node-exchange-status
        describe-reserved-node-offerings describe-reserved-nodes describe-resize describe-scheduled-actions
        describe-snapshot-copy-grants describe-snapshot-schedules describe-storage describe-table-restore-status
        describe-tags describe-usage-limits get-reserved-node-exchange-configuration-options
        get-reserved-node-exchange-offerings get-resource-policy list-recommendations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account= --account-id= --action-type= --attribute-names=+ --cluster-identifier=
            --cluster-parameter-group-family= --cluster-security-group-name= --cluster-subnet-group-name=
            --cluster-version= --consumer-arn= --custom-domain-certificate-arn= --custom-domain-name= --data-share-arn=
            --database-name= --duration= --end-time= --endpoint-name= --feature-type= --filters=+
            --hsm-client-certificate-identifier= --hsm-configuration-identifier= --integration-arn=
            --maintenance-track-name= --marker= --max-records= --namespace-arn= --node-type= --owner-account=
            --parameter-group-family= --parameter-group-name= --partner-name= --producer-arn=
            --qev2-idc-application-arn= --redshift-idc-application-arn= --reserved-node-exchange-request-id=
            --reserved-node-id= --reserved-node-offering-id= --resource-arn= --resource-name= --resource-owner=
            --resource-type= --schedule-identifier= --scheduled-action-name= --snapshot-arn= --snapshot-copy-grant-name=
            --snapshot-identifier= --snapshot-type= --sorting-entities=+ --source= --source-identifier= --source-type=
            --start-time= --status= --subscription-name= --table-restore-request-id= --tag-keys=+ --tag-values=+
            --target-action-type= --target-arn= --usage-limit-id= --vpc-id=
          text: --active --cluster-exists --grantee --no-active --no-cluster-exists --no-grantee
      wait:
        commands:
          cluster-available cluster-deleted cluster-restored snapshot-available:
            effect: read
            use: call
            operands: text
            flags:
              text: --cluster-exists --no-cluster-exists
              ref: >-
                --cluster-identifier= --end-time= --marker= --max-records= --owner-account= --snapshot-arn=
                --snapshot-identifier= --snapshot-type= --sorting-entities=+ --start-time= --tag-keys=+ --tag-values=+
      ? >-
        describe-authentication-profiles get-cluster-credentials get-cluster-credentials-with-iam
        get-identity-center-auth-token
      : {effect: credentials}
      ? >-
        add-* associate-* authorize-* cancel-* create-* delete-* deregister-* disable-* disassociate-* enable-* modify-*
        put-* reboot-* register-* restore-* revoke-* update-*
      : {effect: write}
      help: {effect: read}
  resource-groups:
    commands:
      ? >-
        get-account-settings get-group get-group-configuration get-group-query get-tag-sync-task get-tags
        list-group-resources list-grouping-statuses list-groups list-tag-sync-tasks search-resources
      : effect: read
        use: call
        operands: text
        flags: {ref: --arn= --filters=+ --group= --group-name= --resource-query= --task-arn=}
      cancel-* create-* delete-* put-* start-* update-*: {effect: write}
      help: {effect: read}
  resourcegroupstaggingapi:
    commands:
      describe-report-creation get-compliance-summary get-resources get-tag-keys get-tag-values list-required-tags:
        effect: read
        use: call
        operands: text
        flags:
          text: >-
            --exclude-compliant-resources --include-compliance-details --no-exclude-compliant-resources
            --no-include-compliance-details
          ref: >-
            --group-by=+ --key= --pagination-token= --region-filters=+ --resource-arn-list=+ --resource-type-filters=+
            --resources-per-page= --tag-filters=+ --tag-key-filters=+ --tags-per-page= --target-id-filters=+
      start-* tag-* untag-*: {effect: write}
      help: {effect: read}
  route53:
    commands:
      ? >-
        get-account-limit get-change get-checker-ip-ranges get-dnssec get-geo-location get-health-check
        get-health-check-count get-health-check-last-failure-reason get-health-check-status get-hosted-zone
        get-hosted-zone-count get-hosted-zone-limit get-query-logging-config get-reusable-delegation-set
        get-reusable-delegation-set-limit get-traffic-policy get-traffic-policy-instance
        get-traffic-policy-instance-count list-cidr-blocks list-cidr-collections list-cidr-locations list-geo-locations
        list-health-checks list-hosted-zones list-hosted-zones-by-name list-hosted-zones-by-vpc
        list-query-logging-configs list-resource-record-sets list-reusable-delegation-sets list-tags-for-resource
        list-tags-for-resources list-traffic-policies list-traffic-policy-instances
        list-traffic-policy-instances-by-hosted-zone list-traffic-policy-instances-by-policy
        list-traffic-policy-versions list-vpc-association-authorizations test-dns-answer
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --collection-id= --continent-code= --country-code= --delegation-set-id= --dns-name=
            --edns0-client-subnet-ip= --edns0-client-subnet-mask= --health-check-id= --hosted-zone-id=
            --hosted-zone-id-marker= --hosted-zone-type= --id= --location-name= --marker= --record-name= --record-type=
            --resolver-ip= --resource-id= --resource-ids=+ --resource-type= --start-continent-code=
            --start-country-code= --start-record-identifier= --start-record-name= --start-record-type=
            --start-subdivision-code= --subdivision-code= --traffic-policy-id= --traffic-policy-id-marker=
            --traffic-policy-instance-name-marker= --traffic-policy-instance-type-marker= --traffic-policy-version=
            --traffic-policy-version-marker= --type= --vpc-id= --vpc-region=
      wait:
        commands:
          resource-record-sets-changed: {effect: read, use: call, operands: text, flags: {ref: --id=}}
      associate-* change-* create-* delete-* disable-* disassociate-* enable-* update-*: {effect: write}
      help: {effect: read}
  route53domains:
    commands:
      ? >-
        check-domain-availability get-contact-reachability-status get-domain-detail get-domain-suggestions
        get-operation-detail list-domains list-operations list-prices list-tags-for-domain view-billing
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --domain-name= --end-time= --filter-conditions=+ --idn-lang-code= --marker= --operation-id= --sort-by=
            --sort-condition= --sort-order= --start-time= --status=+ --submitted-since= --suggestion-count= --tld=
            --type=+
          text: --no-only-available --only-available
      associate-* cancel-* delete-* disable-* disassociate-* enable-* register-* update-*: {effect: write}
      retrieve-domain-auth-code transfer-domain-to-another-aws-account: {effect: credentials}
      help: {effect: read}
  route53resolver:
    commands:
      ? >-
        get-firewall-config get-firewall-domain-list get-firewall-rule-group get-firewall-rule-group-association
        get-firewall-rule-group-policy get-outpost-resolver get-resolver-config get-resolver-dnssec-config
        get-resolver-endpoint get-resolver-query-log-config get-resolver-query-log-config-association
        get-resolver-query-log-config-policy get-resolver-rule get-resolver-rule-association get-resolver-rule-policy
        list-firewall-configs list-firewall-domain-lists list-firewall-domains list-firewall-rule-group-associations
        list-firewall-rule-groups list-firewall-rule-types list-firewall-rules list-outpost-resolvers
        list-resolver-configs list-resolver-dnssec-configs list-resolver-endpoint-ip-addresses list-resolver-endpoints
        list-resolver-query-log-config-associations list-resolver-query-log-configs list-resolver-rule-associations
        list-resolver-rules list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --action= --arn= --filters=+ --firewall-domain-list-id= --firewall-rule-group-association-id=
            --firewall-rule-group-id= --id= --outpost-arn= --priority= --resolver-endpoint-id=
            --resolver-query-log-config-association-id= --resolver-query-log-config-id= --resolver-rule-association-id=
            --resolver-rule-id= --resource-arn= --resource-id= --rule-type= --sort-by= --sort-order= --status= --vpc-id=
      associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  s3api:
    commands:
      ? >-
        get-bucket-abac get-bucket-accelerate-configuration get-bucket-acl get-bucket-analytics-configuration
        get-bucket-cors get-bucket-encryption get-bucket-intelligent-tiering-configuration
        get-bucket-inventory-configuration get-bucket-lifecycle get-bucket-lifecycle-configuration get-bucket-location
        get-bucket-logging get-bucket-metadata-configuration get-bucket-metadata-table-configuration
        get-bucket-metrics-configuration get-bucket-notification get-bucket-notification-configuration
        get-bucket-ownership-controls get-bucket-policy get-bucket-policy-status get-bucket-replication
        get-bucket-request-payment get-bucket-tagging get-bucket-versioning get-bucket-website get-object-acl
        get-object-attributes get-object-legal-hold get-object-lock-configuration get-object-retention
        get-object-tagging get-public-access-block head-bucket head-object list-bucket-analytics-configurations
        list-bucket-intelligent-tiering-configurations list-bucket-inventory-configurations
        list-bucket-metrics-configurations list-buckets list-directory-buckets list-multipart-uploads
        list-object-annotations list-object-versions list-objects list-objects-v2 list-parts
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --annotation-prefix= --bucket= --bucket-region= --checksum-mode= --continuation-token= --delimiter=
            --encoding-type= --expected-bucket-owner= --id= --if-match= --if-modified-since= --if-none-match=
            --if-unmodified-since= --key= --key-marker= --marker= --max-annotation-results= --max-buckets=
            --max-directory-buckets= --max-keys= --max-parts= --max-uploads= --object-attributes=+
            --optional-object-attributes=+ --part-number= --part-number-marker= --prefix= --range= --request-payer=
            --response-cache-control= --response-content-disposition= --response-content-encoding=
            --response-content-language= --response-content-type= --response-expires= --sse-customer-algorithm=
            --sse-customer-key-md5= --start-after= --upload-id= --upload-id-marker= --version-id= --version-id-marker=
          text: --fetch-owner --no-fetch-owner
          opaque: --sse-customer-key=
      wait:
        commands:
          bucket-exists bucket-not-exists object-exists object-not-exists:
            effect: read
            use: call
            operands: text
            flags:
              ref: >-
                --bucket= --checksum-mode= --expected-bucket-owner= --if-match= --if-modified-since= --if-none-match=
                --if-unmodified-since= --key= --part-number= --range= --request-payer= --response-cache-control=
                --response-content-disposition= --response-content-encoding= --response-content-language=
                --response-content-type= --response-expires= --sse-customer-algorithm= --sse-customer-key-md5=
                --version-id=
              opaque: --sse-customer-key=
      ? >-
        get-object-annotation get-object-torrent select-object-content create-* delete-* put-* restore-* update-*
      : {effect: write}
      get-object: {effect: write, also: aws s3 cp}
      create-session: {effect: credentials}
      delete-object delete-objects: {effect: write, also: aws s3 rm}
      delete-bucket: {effect: write, also: aws s3 rb}
      create-bucket: {effect: write, also: aws s3 mb}
      put-bucket-website: {effect: write, also: aws s3 website}
      copy-object put-object: {effect: write, also: aws s3 cp}
      help: {effect: read}
  s3control:
    commands:
      ? >-
        describe-job describe-multi-region-access-point-operation get-access-grant get-access-grants-instance
        get-access-grants-instance-for-prefix get-access-grants-instance-resource-policy get-access-grants-location
        get-access-point get-access-point-configuration-for-object-lambda get-access-point-for-object-lambda
        get-access-point-policy get-access-point-policy-for-object-lambda get-access-point-policy-status
        get-access-point-policy-status-for-object-lambda get-access-point-scope get-bucket
        get-bucket-lifecycle-configuration get-bucket-policy get-bucket-replication get-bucket-tagging
        get-bucket-versioning get-job-tagging get-multi-region-access-point get-multi-region-access-point-policy
        get-multi-region-access-point-policy-status get-multi-region-access-point-routes get-public-access-block
        get-storage-lens-configuration get-storage-lens-configuration-tagging get-storage-lens-group list-access-grants
        list-access-grants-instances list-access-grants-locations list-access-points
        list-access-points-for-directory-buckets list-access-points-for-object-lambda list-caller-access-grants
        list-jobs list-multi-region-access-points list-regional-buckets list-storage-lens-configurations
        list-storage-lens-groups list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --access-grant-id= --access-grants-location-id= --account-id= --application-arn= --bucket= --config-id=
            --data-source-id= --data-source-type= --directory-bucket= --grant-scope= --grantee-identifier=
            --grantee-type= --job-id= --job-statuses=+ --location-scope= --mrap= --name= --outpost-id= --permission=
            --request-token-arn= --resource-arn= --s3-prefix=
          text: --allowed-by-application --no-allowed-by-application
      get-data-access: {effect: credentials}
      associate-* create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  sagemaker:
    commands:
      ? >-
        describe-app describe-cluster describe-domain describe-endpoint describe-endpoint-config
        describe-notebook-instance describe-pipeline-execution list-apps list-cluster-nodes list-clusters list-domains
        list-endpoint-configs list-endpoints list-model-package-groups list-model-packages list-models
        list-notebook-instances list-pipeline-execution-steps list-pipeline-executions
        list-pipeline-parameters-for-execution list-pipeline-versions list-pipelines list-processing-jobs list-spaces
        list-tags list-training-jobs list-transform-jobs list-user-profiles
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --additional-code-repository-equals= --app-name= --app-type= --cluster-name= --created-after=
            --created-before= --creation-time-after= --creation-time-before= --cross-account-filter-option=
            --default-code-repository-contains= --domain-id= --domain-id-equals= --endpoint-config-name=
            --endpoint-name= --instance-group-name-contains= --last-modified-time-after= --last-modified-time-before=
            --model-approval-status= --model-package-group-name= --model-package-type= --name-contains=
            --notebook-instance-lifecycle-config-name-contains= --notebook-instance-name= --pipeline-execution-arn=
            --pipeline-name= --pipeline-name-prefix= --resource-arn= --sort-by= --sort-order= --space-name=
            --space-name-contains= --space-name-equals= --status-equals= --training-plan-arn=
            --training-plan-arn-equals= --user-profile-name= --user-profile-name-contains= --user-profile-name-equals=
            --warm-pool-status-equals=
          text: --include-node-logical-ids --no-include-node-logical-ids
      ? >-
        add-* associate-* attach-* create-* delete-* deregister-* detach-* disable-* disassociate-* enable-* put-*
        register-* send-* start-* stop-* update-*
      : {effect: write}
      create-presigned-*: {effect: credentials}
      help: {effect: read}
  scheduler:
    commands:
      get-schedule get-schedule-group list-schedule-groups list-schedules list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --group-name= --name= --name-prefix= --resource-arn= --state=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  secretsmanager:
    commands:
      describe-secret get-resource-policy list-secret-version-ids list-secrets validate-resource-policy:
        effect: read
        use: call
        operands: text
        flags:
          ref: --filters=+ --resource-policy= --secret-id= --sort-by= --sort-order=
          text: --include-deprecated --include-planned-deletion --no-include-deprecated --no-include-planned-deletion
      get-random-password get-secret-value: {effect: credentials}
      batch-get-secret-value: {effect: credentials, also: aws secretsmanager get-secret-value}
      cancel-* create-* delete-* put-* remove-* restore-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  securityhub:
    commands:
      ? >-
        batch-get-automation-rules batch-get-configuration-policy-associations batch-get-security-controls
        batch-get-standards-control-associations describe-action-targets describe-hub
        describe-organization-configuration describe-products describe-products-v2 describe-security-hub-v2
        describe-standards describe-standards-controls get-administrator-account get-aggregator-v2
        get-automation-rule-v2 get-configuration-policy get-configuration-policy-association get-enabled-standards
        get-finding-aggregator get-finding-history get-finding-statistics-v2 get-findings get-findings-trends-v2
        get-findings-v2 get-insight-results get-insights get-invitations-count get-master-account get-members
        get-recommended-policy-v2 get-resources-statistics-v2 get-resources-trends-v2 get-resources-v2
        get-security-control-definition list-aggregators-v2 list-automation-rules list-automation-rules-v2
        list-configuration-policies list-configuration-policy-associations list-enabled-products-for-import
        list-finding-aggregators list-free-trial-statuses-v2 list-invitations list-members
        list-organization-admin-accounts list-security-control-definitions list-standards-control-associations
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-ids=+ --action-target-arns=+ --aggregator-v2-arn= --automation-rules-arns=+
            --configuration-policy-association-identifiers=+ --end-time= --feature= --filters= --finding-aggregator-arn=
            --finding-identifier= --group-by-rules=+ --hub-arn= --identifier= --insight-arn= --insight-arns=+
            --max-statistic-results= --metadata-uid= --product-arn= --providers=+ --resource-arn= --scopes=
            --security-control-id= --security-control-ids=+ --sort-criteria=+ --sort-order= --standards-arn=
            --standards-control-association-ids=+ --standards-subscription-arn= --standards-subscription-arns=+
            --start-time= --statuses=+ --target=
          text: --no-only-associated --only-associated
      create-* delete-* disable-* disassociate-* enable-* register-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  service-quotas:
    commands:
      ? >-
        get-aws-default-service-quota get-association-for-service-quota-template get-auto-management-configuration
        get-quota-utilization-report get-requested-service-quota-change get-service-quota
        get-service-quota-increase-request-from-template list-aws-default-service-quotas
        list-requested-service-quota-change-history list-requested-service-quota-change-history-by-quota
        list-service-quota-increase-requests-in-template list-service-quotas list-services list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --aws-region= --context-id= --quota-applied-at-level= --quota-code= --quota-requested-at-level= --report-id=
            --request-id= --resource-arn= --service-code= --status=
      associate-* create-* delete-* disassociate-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  servicediscovery:
    commands:
      ? >-
        discover-instances get-instance get-instances-health-status get-namespace get-operation get-service
        get-service-attributes list-instances list-namespaces list-operations list-services list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --filters=+ --health-status= --id= --instance-id= --instances=+ --namespace-name= --operation-id=
            --optional-parameters= --owner-account= --query-parameters= --resource-arn= --service-id= --service-name=
      create-* delete-* deregister-* register-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  ses:
    commands:
      ? >-
        describe-active-receipt-rule-set describe-configuration-set describe-receipt-rule describe-receipt-rule-set
        get-account-sending-enabled get-custom-verification-email-template get-identity-dkim-attributes
        get-identity-mail-from-domain-attributes get-identity-notification-attributes get-identity-policies
        get-identity-verification-attributes get-send-quota get-send-statistics get-template list-configuration-sets
        list-custom-verification-email-templates list-identities list-identity-policies list-receipt-filters
        list-receipt-rule-sets list-templates
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --configuration-set-attribute-names=+ --configuration-set-name= --identities=+ --identity= --identity-type=
            --policy-names=+ --rule-name= --rule-set-name= --template-name=
      wait:
        commands:
          identity-exists: {effect: read, use: call, operands: text, flags: {ref: --identities=+}}
      create-* delete-* put-* send-* set-* update-*: {effect: write}
      help: {effect: read}
  sesv2:
    commands:
      ? >-
        batch-get-metric-data get-account get-blacklist-reports get-configuration-set
        get-configuration-set-event-destinations get-contact get-contact-list get-custom-verification-email-template
        get-dedicated-ip get-dedicated-ip-pool get-dedicated-ips get-deliverability-dashboard-options
        get-deliverability-test-report get-domain-deliverability-campaign get-domain-statistics-report
        get-email-identity get-email-identity-policies get-email-template get-message-insights get-multi-region-endpoint
        get-reputation-entity get-suppressed-destination get-tenant list-configuration-sets list-contact-lists
        list-contacts list-custom-verification-email-templates list-dedicated-ip-pools list-deliverability-test-reports
        list-domain-deliverability-campaigns list-email-identities list-email-identity-certificates list-email-templates
        list-export-jobs list-import-jobs list-multi-region-endpoints list-recommendations list-reputation-entities
        list-resource-tenants list-suppressed-destinations list-tags-for-resource list-tenant-resources list-tenants
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --blacklist-item-names=+ --campaign-id= --configuration-set-name= --contact-list-name= --domain=
            --email-address= --email-identity= --end-date= --endpoint-name= --export-source-type= --filter=
            --import-destination-type= --ip= --job-status= --message-id= --pool-name= --queries=+ --reasons=+
            --report-id= --reputation-entity-reference= --reputation-entity-type= --resource-arn= --start-date=
            --subscribed-domain= --template-name= --tenant-name=
      get-export-job get-import-job: {effect: credentials}
      associate-* cancel-* create-* delete-* disassociate-* put-* send-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  shield:
    commands:
      ? >-
        describe-attack describe-attack-statistics describe-drt-access describe-emergency-contact-settings
        describe-protection describe-protection-group describe-subscription get-subscription-state list-attacks
        list-protection-groups list-protections list-resources-in-protection-group list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attack-id= --end-time= --inclusion-filters= --protection-group-id= --protection-id= --resource-arn=
            --resource-arns=+ --start-time=
      associate-* create-* delete-* disable-* disassociate-* enable-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  sns:
    commands:
      ? >-
        get-data-protection-policy get-endpoint-attributes get-platform-application-attributes get-sms-attributes
        get-sms-sandbox-account-status get-subscription-attributes get-topic-attributes
        list-endpoints-by-platform-application list-origination-numbers list-phone-numbers-opted-out
        list-platform-applications list-sms-sandbox-phone-numbers list-subscriptions list-subscriptions-by-topic
        list-tags-for-resource list-topics
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attributes=+ --endpoint-arn= --platform-application-arn= --resource-arn= --subscription-arn= --topic-arn=
      add-* create-* delete-* put-* remove-* set-* tag-* untag-*: {effect: write}
      help: {effect: read}
  sqs:
    commands:
      ? >-
        get-queue-attributes get-queue-url list-dead-letter-source-queues list-message-move-tasks list-queue-tags
        list-queues
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attribute-names=+ --queue-name= --queue-name-prefix= --queue-owner-aws-account-id= --queue-url=
            --source-arn=
      receive-message add-* cancel-* change-* create-* delete-* purge-* remove-* send-* set-* start-* tag-* untag-*:
        effect: write
      help: {effect: read}
  ssm:
    commands:
      ? >-
        describe-activations describe-association-execution-targets describe-association-executions
        describe-automation-executions describe-automation-step-executions describe-available-patches describe-document
        describe-document-permission describe-effective-instance-associations
        describe-effective-patches-for-patch-baseline describe-instance-associations-status
        describe-instance-information describe-instance-patch-states describe-instance-patch-states-for-patch-group
        describe-instance-patches describe-instance-properties describe-inventory-deletions
        describe-maintenance-window-execution-tasks describe-maintenance-window-executions
        describe-maintenance-window-schedule describe-maintenance-window-targets describe-maintenance-windows
        describe-maintenance-windows-for-target describe-ops-items describe-parameters describe-patch-baselines
        describe-patch-group-state describe-patch-groups describe-patch-properties describe-sessions
        get-automation-execution get-calendar-state get-cloud-connector get-command-invocation get-connection-status
        get-default-patch-baseline get-document get-execution-preview get-inventory get-inventory-schema
        get-maintenance-window get-maintenance-window-execution get-ops-item get-ops-metadata get-ops-summary
        get-patch-baseline-for-patch-group get-resource-policies get-service-setting list-associations
        list-cloud-connectors list-command-invocations list-compliance-items list-compliance-summaries
        list-document-metadata-history list-document-versions list-documents list-inventory-entries list-nodes
        list-nodes-summary list-ops-item-events list-ops-item-related-items list-ops-metadata
        list-resource-compliance-summaries list-resource-data-sync list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          text: >-
            --aggregator --details --no-aggregator --no-details --no-reverse-order --no-shared --no-sub-type
            --reverse-order --shared --sub-type
          ref: >-
            --aggregators=+ --association-filter-list=+ --association-id= --association-version= --at-time=
            --automation-execution-id= --baseline-id= --calendar-names=+ --cloud-connector-id= --command-id=
            --deletion-id= --document-filter-list=+ --document-format= --document-version= --execution-id=
            --execution-preview-id= --filters=+ --filters-with-operator=+ --instance-id= --instance-ids=+
            --instance-information-filter-list=+ --instance-property-filter-list=+ --invocation-id= --metadata= --name=
            --operating-system= --ops-item-arn= --ops-item-filters=+ --ops-item-id= --ops-metadata-arn=
            --parameter-filters=+ --patch-group= --patch-set= --permission-type= --plugin-name= --property=
            --resource-arn= --resource-id= --resource-ids=+ --resource-type= --resource-types=+ --result-attributes=+
            --setting-id= --state= --sync-name= --sync-type= --target= --targets=+ --task-id= --type-name=
            --version-name= --window-execution-id= --window-id= --window-task-id=
      get-parameter:
        effect: read
        use: call
        operands: text
        flags:
          ref: --name= --names=+ --parameter-filters=+ --path=
          text: --no-recursive --no-with-decryption --recursive
          reveals: --with-decryption
      get-parameter-history get-parameters get-parameters-by-path:
        effect: read
        also: aws ssm get-parameter
        use: call
        operands: text
        flags:
          ref: --name= --names=+ --parameter-filters=+ --path=
          text: --no-recursive --no-with-decryption --recursive
          reveals: --with-decryption
      wait:
        commands:
          command-executed:
            effect: read
            use: call
            operands: text
            flags: {ref: --command-id= --instance-id= --plugin-name=}
      create-activation get-access-token get-deployable-patch-snapshot-for-instance: {effect: credentials}
      resume-session send-command start-automation-execution start-session: {effect: run}
      ? >-
        add-* associate-* cancel-* create-* delete-* deregister-* disassociate-* modify-* put-* register-* remove-*
        send-* start-* stop-* terminate-* update-*
      : {effect: write}
      get-patch-baseline:
        effect: read
        use: call fields
        flags: {ref: --baseline-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints repositories' logins
            instead: add `--query '[Name,OperatingSystem,ApprovalRules]'`
          - {flag: --query, value: '*Sources*', adds: reveals, why: may print repositories' logins}
          - {flag: --query, not_value: '?*', adds: reveals, why: may print repositories' logins}
      describe-association:
        effect: read
        use: call fields
        flags: {ref: --association-id= --association-version= --instance-id= --name=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query 'AssociationDescription.[Name,Overview,Targets]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - flag: --query
            not_value: AssociationDescription.?*
            adds: reveals
            why: may print a document's parameters
      list-association-versions:
        effect: read
        use: call fields
        flags: {ref: --association-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query 'AssociationVersions[].[AssociationVersion,Name,CreatedDate]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - flag: --query
            not_value: AssociationVersions\[\].?* AssociationVersions\[[0-9*]\].?* AssociationVersions\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print a document's parameters
      list-commands:
        effect: read
        use: call fields
        flags: {ref: --command-id= --filters=+ --instance-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query 'Commands[].[CommandId,DocumentName,Status]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - flag: --query
            not_value: Commands\[\].?* Commands\[[0-9*]\].?* Commands\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print a document's parameters
      ? >-
        get-maintenance-window-execution-task get-maintenance-window-execution-task-invocation
        get-maintenance-window-task
      : effect: read
        use: call fields
        flags: {ref: --invocation-id= --task-id= --window-execution-id= --window-id= --window-task-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query '[TaskArn,TaskType,Status,StatusDetails]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - {flag: --query, not_value: '?*', adds: reveals, why: may print a document's parameters}
      describe-maintenance-window-tasks:
        effect: read
        use: call fields
        flags: {ref: --filters=+ --window-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query 'Tasks[].[WindowTaskId,TaskArn,Type]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - flag: --query
            not_value: Tasks\[\].?* Tasks\[[0-9*]\].?* Tasks\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print a document's parameters
      describe-maintenance-window-execution-task-invocations:
        effect: read
        use: call fields
        flags: {ref: --filters=+ --task-id= --window-execution-id=}
        when:
          - no_flag: --query
            no_operand: help
            adds: reveals
            why: prints a document's parameters
            instead: add `--query 'WindowExecutionTaskInvocationIdentities[].[InvocationId,Status]'`
          - {flag: --query, value: '*Parameters*', adds: reveals, why: may print a document's parameters}
          - flag: --query
            not_value: >-
              WindowExecutionTaskInvocationIdentities\[\].?* WindowExecutionTaskInvocationIdentities\[[0-9*]\].?*
              WindowExecutionTaskInvocationIdentities\[\?*\].*[a-zA-Z}]
            adds: reveals
            why: may print a document's parameters
      delete-parameter: {effect: write, also: aws ssm delete-parameters}
      delete-parameters: {effect: write, also: aws ssm delete-parameter}
      help: {effect: read}
  sso:
    commands:
      get-role-credentials: {effect: credentials}
      help: {effect: read}
  sso-admin:
    commands:
      ? >-
        describe-account-assignment-creation-status describe-account-assignment-deletion-status describe-application
        describe-application-assignment describe-application-provider describe-instance
        describe-instance-access-control-attribute-configuration describe-permission-set
        describe-permission-set-provisioning-status describe-region describe-trusted-token-issuer
        get-application-access-scope get-application-assignment-configuration get-application-authentication-method
        get-application-grant get-application-session-configuration get-inline-policy-for-permission-set
        get-permissions-boundary-for-permission-set list-account-assignment-creation-status
        list-account-assignment-deletion-status list-account-assignments list-account-assignments-for-principal
        list-accounts-for-provisioned-permission-set list-application-access-scopes list-application-assignments
        list-application-assignments-for-principal list-application-authentication-methods list-application-grants
        list-application-providers list-applications list-customer-managed-policy-references-in-permission-set
        list-instances list-managed-policies-in-permission-set list-permission-set-provisioning-status
        list-permission-sets list-permission-sets-provisioned-to-account list-regions list-tags-for-resource
        list-trusted-token-issuers
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-assignment-creation-request-id= --account-assignment-deletion-request-id= --account-id=
            --application-arn= --application-provider-arn= --authentication-method-type= --filter= --grant-type=
            --instance-arn= --permission-set-arn= --principal-id= --principal-type=
            --provision-permission-set-request-id= --provisioning-status= --region-name= --resource-arn= --scope=
            --trusted-token-issuer-arn=
      add-* attach-* create-* delete-* detach-* put-* remove-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  stepfunctions:
    commands:
      ? >-
        describe-activity describe-execution describe-map-run describe-state-machine describe-state-machine-alias
        describe-state-machine-for-execution get-execution-history list-activities list-executions list-map-runs
        list-state-machine-aliases list-state-machine-versions list-state-machines list-tags-for-resource
        validate-state-machine-definition
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --activity-arn= --definition= --execution-arn= --included-data= --map-run-arn= --redrive-filter=
            --resource-arn= --severity= --state-machine-alias-arn= --state-machine-arn= --status-filter= --type=
          text: --include-execution-data --no-include-execution-data --no-reverse-order --reverse-order
      create-* delete-* send-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  sts:
    commands:
      decode-authorization-message get-access-key-info get-caller-identity:
        effect: read
        use: call
        operands: text
        flags: {ref: --access-key-id= --encoded-message=}
      ? >-
        assume-role assume-role-with-saml assume-role-with-web-identity assume-root get-delegated-access-token
        get-federation-token get-scoped-credentials get-session-token get-web-identity-token
      : {effect: credentials}
      help: {effect: read}
  support:
    commands:
      ? >-
        describe-attachment describe-attachment-upload-status describe-cases describe-communications
        describe-create-case-options describe-services describe-severity-levels describe-supported-languages
        describe-trusted-advisor-check-refresh-statuses describe-trusted-advisor-check-result
        describe-trusted-advisor-check-summaries describe-trusted-advisor-checks
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --after-time= --attachment-id= --before-time= --case-id= --case-id-list=+ --category-code= --check-id=
            --check-ids=+ --display-id= --issue-type= --language= --service-code= --service-code-list=+ --upload-id=
          text: >-
            --dry-run --include-communications --include-resolved-cases --no-dry-run --no-include-communications
            --no-include-resolved-cases
      get-attachment-download-link get-attachment-upload-links: {effect: credentials}
      add-* create-*: {effect: write}
      help: {effect: read}
  synthetics:
    commands:
      ? >-
        describe-canaries describe-canaries-last-run describe-runtime-versions get-canary get-canary-runs get-group
        list-associated-groups list-group-resources list-groups list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --browser-type= --dry-run-id= --group-identifier= --name= --names=+ --resource-arn= --run-type=}
      associate-* create-* delete-* disassociate-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  transfer:
    commands:
      ? >-
        describe-access describe-agreement describe-certificate describe-connector describe-execution describe-host-key
        describe-profile describe-security-policy describe-server describe-user describe-web-app
        describe-web-app-customization describe-workflow list-accesses list-agreements list-certificates list-connectors
        list-executions list-file-transfer-results list-host-keys list-profiles list-security-policies list-servers
        list-tags-for-resource list-users list-web-apps list-workflows
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --agreement-id= --arn= --certificate-id= --connector-id= --execution-id= --external-id= --host-key-id=
            --profile-id= --profile-type= --security-policy-name= --server-id= --transfer-id= --user-name= --web-app-id=
            --workflow-id=
      wait:
        commands:
          server-offline server-online: {effect: read, use: call, operands: text, flags: {ref: --server-id=}}
      create-* delete-* send-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  wafv2:
    commands:
      ? >-
        describe-all-managed-products describe-managed-products-by-vendor describe-managed-rule-group get-ip-set
        get-logging-configuration get-managed-rule-set get-mobile-sdk-release get-permission-policy
        get-rate-based-statement-managed-keys get-regex-pattern-set get-revenue-statistics
        get-revenue-statistics-summary get-revenue-statistics-time-series get-rule-group get-sampled-requests
        get-top-path-statistics-by-traffic get-web-acl get-web-acl-for-resource
        list-available-managed-rule-group-versions list-available-managed-rule-groups list-ip-sets
        list-logging-configurations list-managed-rule-sets list-mobile-sdk-releases list-regex-pattern-sets
        list-resources-for-web-acl list-rule-groups list-settlement-records list-tags-for-resource list-web-acls
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --arn= --bot-category= --bot-name= --bot-organization= --currency= --filters=+ --group-by= --id= --interval=
            --limit= --log-scope= --log-type= --name= --next-marker= --number-of-top-traffic-bots-per-path= --platform=
            --release-version= --resource-arn= --resource-type= --rule-group-rule-name= --rule-metric-name= --rule-name=
            --scope= --sort-by= --sort-order= --statistic-type= --time-window= --uri-path-prefix= --vendor-name=
            --version-name= --web-acl-arn= --web-acl-id= --web-acl-name=
      create-api-key get-decrypted-api-key list-api-keys: {effect: credentials}
      associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  workmail:
    commands:
      ? >-
        describe-group describe-organization describe-user list-aliases list-group-members list-groups
        list-organizations list-users
      : effect: read
        use: call
        operands: text
        flags: {ref: --entity-id= --filters= --group-id= --organization-id= --user-id=}
      ? >-
        associate-* cancel-* create-* delete-* deregister-* disassociate-* put-* register-* start-* tag-* untag-*
        update-*
      : {effect: write}
      assume-impersonation-role: {effect: credentials}
      help: {effect: read}
  workspaces:
    commands:
      ? >-
        describe-account describe-account-modifications describe-application-associations describe-applications
        describe-bundle-associations describe-client-branding describe-client-properties describe-connect-client-add-ins
        describe-connection-alias-permissions describe-connection-aliases describe-custom-workspace-image-import
        describe-image-associations describe-ip-groups describe-tags describe-workspace-associations
        describe-workspace-bundles describe-workspace-directories describe-workspace-image-permissions
        describe-workspace-images describe-workspace-snapshots describe-workspaces describe-workspaces-connection-status
        describe-workspaces-pool-sessions describe-workspaces-pools get-account-link list-account-links
        list-available-management-cidr-ranges
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alias-id= --alias-ids=+ --application-id= --application-ids=+ --associated-resource-types=+ --bundle-id=
            --bundle-ids=+ --compute-type-names=+ --directory-id= --directory-ids=+ --filters=+ --group-ids=+
            --image-id= --image-ids=+ --image-type= --license-type= --limit= --link-id= --link-status-filter=+
            --linked-account-id= --management-cidr-range-constraint= --operating-system-names=+ --owner= --pool-id=
            --pool-ids=+ --resource-id= --resource-ids=+ --user-id= --user-name= --workspace-directory-names=+
            --workspace-id= --workspace-ids=+ --workspace-name=
      ? >-
        associate-* authorize-* create-* delete-* deregister-* disassociate-* modify-* reboot-* register-* restore-*
        revoke-* start-* stop-* terminate-* update-*
      : {effect: write}
      help: {effect: read}
  xray:
    commands:
      ? >-
        batch-get-traces get-encryption-config get-group get-groups get-indexing-rules get-insight get-insight-events
        get-insight-impact-graph get-insight-summaries get-retrieved-traces-graph get-sampling-rules
        get-sampling-statistic-summaries get-service-graph get-time-series-service-statistics get-trace-graph
        get-trace-segment-destination get-trace-summaries list-resource-policies list-retrieved-traces
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --end-time= --entity-selector-expression= --filter-expression= --group-arn= --group-name= --insight-id=
            --period= --resource-arn= --retrieval-token= --sampling-strategy= --start-time= --states=+
            --time-range-type= --trace-format= --trace-ids=+
          text: --forecast-statistics --no-forecast-statistics --no-sampling --sampling
      cancel-* create-* delete-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  # From here to s3, the services come from botocore 1.43.11, less each call whose output could hold a secret.
  amp:
    commands:
      ? >-
        describe-anomaly-detector describe-logging-configuration describe-query-logging-configuration
        describe-scraper-logging-configuration describe-workspace list-anomaly-detectors list-rule-groups-namespaces
        list-scrapers list-tags-for-resource list-workspaces
      : effect: read
        use: call
        operands: text
        flags: {ref: --alias= --anomaly-detector-id= --filters= --name= --resource-arn= --scraper-id= --workspace-id=}
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  application-insights:
    commands:
      ? >-
        describe-application describe-component describe-component-configuration
        describe-component-configuration-recommendation describe-log-pattern describe-observation describe-problem
        describe-problem-observations describe-workload list-applications list-components list-configuration-history
        list-log-pattern-sets list-log-patterns list-problems list-tags-for-resource list-workloads
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --component-name= --end-time= --event-status= --observation-id= --pattern-name=
            --pattern-set-name= --problem-id= --recommendation-type= --resource-arn= --resource-group-name=
            --start-time= --tier= --visibility= --workload-id= --workload-name=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  application-signals:
    commands:
      ? >-
        get-service get-service-level-objective list-entity-events list-grouping-attribute-definitions
        list-service-dependencies list-service-dependents list-service-level-objective-exclusion-windows
        list-service-level-objectives list-service-operations list-service-states list-services list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --attribute-filters=+ --aws-account-id= --dependency-config= --end-time= --entity= --id= --key-attributes=
            --metric-source-types=+ --metric-source= --operation-name= --resource-arn= --slo-owner-aws-account-id=
            --start-time=
          text: --include-linked-accounts --no-include-linked-accounts
      create-* delete-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  appmesh:
    commands:
      ? >-
        describe-mesh describe-virtual-router describe-virtual-service list-gateway-routes list-meshes list-routes
        list-tags-for-resource list-virtual-gateways list-virtual-nodes list-virtual-routers list-virtual-services
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --limit= --mesh-name= --mesh-owner= --resource-arn= --virtual-gateway-name= --virtual-router-name=
            --virtual-service-name=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  arc-zonal-shift:
    commands:
      ? >-
        get-autoshift-observer-notification-status get-managed-resource list-autoshifts list-managed-resources
        list-zonal-shifts
      : effect: read
        use: call
        operands: text
        flags: {ref: --resource-identifier= --status=}
      cancel-* create-* delete-* start-* update-*: {effect: write}
      help: {effect: read}
  auditmanager:
    commands:
      ? >-
        get-account-status get-change-logs get-insights get-insights-by-assessment get-organization-admin-account
        get-services-in-scope list-assessment-control-insights-by-control-domain list-control-domain-insights
        list-control-domain-insights-by-assessment list-control-insights-by-control-domain list-controls
        list-keywords-for-data-source list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --assessment-id= --control-catalog-id= --control-domain-id= --control-id= --control-set-id= --control-type=
            --resource-arn= --source=
      associate-* create-* delete-* disassociate-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  autoscaling-plans:
    commands:
      describe-scaling-plan-resources describe-scaling-plans get-scaling-plan-resource-forecast-data:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-sources=+ --end-time= --forecast-data-type= --resource-id= --scalable-dimension=
            --scaling-plan-name= --scaling-plan-names=+ --scaling-plan-version= --service-namespace= --start-time=
      create-* delete-* update-*: {effect: write}
      help: {effect: read}
  bcm-data-exports:
    commands:
      get-execution list-executions list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --execution-id= --export-arn= --resource-arn=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  bedrock-agent:
    commands:
      ? >-
        get-agent-knowledge-base get-flow-alias get-ingestion-job get-knowledge-base-documents list-agent-action-groups
        list-agent-aliases list-agent-knowledge-bases list-agent-versions list-agents list-data-sources
        list-flow-aliases list-flow-versions list-flows list-ingestion-jobs list-knowledge-base-documents
        list-knowledge-bases list-prompts list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --agent-id= --agent-version= --alias-identifier= --data-source-id= --document-identifiers=+ --filters=+
            --flow-identifier= --ingestion-job-id= --knowledge-base-id= --prompt-identifier= --resource-arn= --sort-by=
      associate-* create-* delete-* disassociate-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  billing:
    commands:
      get-resource-policy list-source-views-for-billing-view list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --arn= --resource-arn=}
      associate-* create-* delete-* disassociate-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cloudhsmv2:
    commands:
      describe-backups get-resource-policy list-tags:
        effect: read
        use: call
        operands: text
        flags:
          ref: --filters= --resource-arn= --resource-id=
          text: --no-shared --no-sort-ascending --shared --sort-ascending
      create-* delete-* put-* tag-* untag-*: {effect: write}
      help: {effect: read}
  codeconnections:
    commands:
      ? >-
        get-connection get-host get-repository-link get-repository-sync-status get-resource-sync-status
        get-sync-blocker-summary get-sync-configuration list-connections list-hosts list-repository-links
        list-repository-sync-definitions list-sync-configurations list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --branch= --connection-arn= --host-arn-filter= --host-arn= --provider-type-filter= --repository-link-id=
            --resource-arn= --resource-name= --sync-type=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  codestar-connections:
    commands:
      ? >-
        get-connection get-host get-repository-link get-repository-sync-status get-resource-sync-status
        get-sync-blocker-summary get-sync-configuration list-connections list-hosts list-repository-links
        list-repository-sync-definitions list-sync-configurations list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --branch= --connection-arn= --host-arn-filter= --host-arn= --provider-type-filter= --repository-link-id=
            --resource-arn= --resource-name= --sync-type=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  codestar-notifications:
    commands:
      list-event-types list-notification-rules list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --arn= --filters=+}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  controltower:
    commands:
      ? >-
        get-baseline get-baseline-operation get-control-operation get-landing-zone-operation list-baselines
        list-control-operations list-enabled-baselines list-enabled-controls list-landing-zone-operations
        list-landing-zones list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: --baseline-identifier= --filter= --operation-identifier= --resource-arn= --target-identifier=
          text: --include-children --no-include-children
      create-* delete-* disable-* enable-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cost-optimization-hub:
    commands:
      ? >-
        get-preferences get-recommendation list-efficiency-metrics list-enrollment-statuses
        list-recommendation-summaries list-recommendations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --filter= --granularity= --group-by= --metrics=+ --order-by= --recommendation-id=
            --time-period=
          text: >-
            --include-all-recommendations --include-organization-info --no-include-all-recommendations
            --no-include-organization-info
      update-*: {effect: write}
      help: {effect: read}
  dax:
    commands:
      describe-events describe-parameter-groups describe-subnet-groups list-tags:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --duration= --end-time= --parameter-group-names=+ --resource-name= --source-name= --source-type=
            --start-time= --subnet-group-names=+
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  detective:
    commands:
      ? >-
        describe-organization-configuration get-investigation list-datasource-packages list-graphs list-indicators
        list-investigations list-organization-admin-accounts list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: --filter-criteria= --graph-arn= --indicator-type= --investigation-id= --resource-arn= --sort-criteria=
      create-* delete-* disable-* disassociate-* enable-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  devops-guru:
    commands:
      ? >-
        describe-account-health describe-account-overview describe-anomaly describe-event-sources-config
        describe-feedback describe-insight describe-organization-health describe-organization-overview
        describe-organization-resource-collection-health describe-resource-collection-health
        describe-service-integration get-cost-estimation get-resource-collection list-anomalies-for-insight list-events
        list-insights list-monitored-resources list-notification-channels list-organization-insights
        list-recommendations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --account-ids=+ --filters= --from-time= --id= --insight-id= --locale=
            --organization-resource-collection-type= --organizational-unit-ids=+ --resource-collection-type=
            --start-time-range= --status-filter= --to-time=
      delete-* put-* start-* update-*: {effect: write}
      help: {effect: read}
  docdb-elastic:
    commands:
      ? >-
        get-cluster get-cluster-snapshot get-pending-maintenance-action list-cluster-snapshots list-clusters
        list-pending-maintenance-actions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --cluster-arn= --resource-arn= --snapshot-arn= --snapshot-type=}
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  dsql:
    commands:
      ? >-
        get-cluster-policy get-stream get-vpc-endpoint-service-name list-clusters list-streams list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --cluster-identifier= --identifier= --resource-arn= --stream-identifier=}
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  emr-containers:
    commands:
      describe-virtual-cluster list-tags-for-resource list-virtual-clusters:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --container-provider-id= --container-provider-type= --created-after= --created-before= --id= --resource-arn=
            --states=+
          text: --eks-access-entry-integrated --no-eks-access-entry-integrated
      cancel-* create-* delete-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  emr-serverless:
    commands:
      list-applications list-job-run-attempts list-job-runs list-sessions list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --application-id= --created-at-after= --created-at-before= --job-run-id= --mode= --resource-arn= --states=+
      cancel-* create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  fis:
    commands:
      ? >-
        get-experiment-target-account-configuration get-safety-lever get-target-account-configuration list-actions
        list-experiment-resolved-targets list-experiment-target-account-configurations list-experiment-templates
        list-experiments list-tags-for-resource list-target-account-configurations list-target-resource-types
      : effect: read
        use: call
        operands: text
        flags: {ref: --account-id= --experiment-id= --experiment-template-id= --id= --resource-arn= --target-name=}
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  fms:
    commands:
      ? >-
        get-admin-account get-admin-scope get-compliance-detail get-notification-channel
        get-third-party-firewall-association-status get-violation-details list-admin-accounts-for-organization
        list-admins-managing-account list-apps-lists list-compliance-status list-discovered-resources
        list-member-accounts list-policies list-protocols-lists list-resource-set-resources list-resource-sets
        list-tags-for-resource list-third-party-firewall-firewall-policies
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --admin-account= --identifier= --member-account-ids=+ --member-account= --policy-id= --resource-arn=
            --resource-id= --resource-type= --third-party-firewall=
          text: --default-lists --no-default-lists
      associate-* delete-* disassociate-* put-* tag-* untag-*: {effect: write}
      help: {effect: read}
  freetier:
    commands:
      get-account-plan-state get-free-tier-usage list-account-activities:
        effect: read
        use: call
        operands: text
        flags: {ref: --filter-activity-statuses=+ --filter= --language-code=}
      help: {effect: read}
  grafana:
    commands:
      list-permissions list-tags-for-resource list-versions list-workspace-service-accounts:
        effect: read
        use: call
        operands: text
        flags: {ref: --group-id= --resource-arn= --user-id= --user-type= --workspace-id=}
      associate-* create-* delete-* disassociate-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  imagebuilder:
    commands:
      ? >-
        get-component-policy get-container-recipe-policy get-image-policy get-image-recipe-policy
        get-lifecycle-execution get-lifecycle-policy get-workflow-execution list-component-build-versions
        list-components list-container-recipes list-distribution-configurations list-image-build-versions
        list-image-packages list-image-pipeline-images list-image-recipes list-image-scan-finding-aggregations
        list-images list-infrastructure-configurations list-lifecycle-execution-resources list-lifecycle-executions
        list-lifecycle-policies list-tags-for-resource list-waiting-workflow-steps list-workflow-build-versions
        list-workflow-executions list-workflow-step-executions list-workflows
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --component-arn= --component-version-arn= --container-recipe-arn= --filter= --filters=+ --image-arn=
            --image-build-version-arn= --image-pipeline-arn= --image-recipe-arn= --image-version-arn=
            --lifecycle-execution-id= --lifecycle-policy-arn= --owner= --parent-resource-id= --resource-arn=
            --workflow-execution-id= --workflow-version-arn=
          text: --by-name --include-deprecated --no-by-name --no-include-deprecated
      cancel-* create-* delete-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  internetmonitor:
    commands:
      ? >-
        get-health-event get-internet-event get-monitor get-query-status list-health-events list-internet-events
        list-monitors list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --end-time= --event-id= --event-status= --event-type= --linked-account-id= --monitor-name= --monitor-status=
            --query-id= --resource-arn= --start-time=
          text: --include-linked-accounts --no-include-linked-accounts
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  iot:
    commands:
      ? >-
        describe-account-audit-configuration describe-audit-finding describe-audit-mitigation-actions-task
        describe-audit-suppression describe-audit-task describe-certificate describe-certificate-provider
        describe-custom-metric describe-detect-mitigation-actions-task describe-dimension
        describe-encryption-configuration describe-endpoint describe-event-configurations describe-index
        describe-job-execution describe-mitigation-action describe-scheduled-audit describe-security-profile
        describe-stream describe-thing get-behavior-model-training-summaries get-buckets-aggregation get-cardinality
        get-indexing-configuration get-logging-options get-package-configuration get-percentiles get-statistics
        get-v2-logging-options list-active-violations list-attached-policies list-audit-findings
        list-audit-mitigation-actions-executions list-audit-mitigation-actions-tasks list-audit-suppressions
        list-audit-tasks list-billing-groups list-ca-certificates list-certificate-providers list-certificates
        list-certificates-by-ca list-command-executions list-commands list-custom-metrics
        list-detect-mitigation-actions-executions list-detect-mitigation-actions-tasks list-dimensions
        list-domain-configurations list-fleet-metrics list-indices list-job-executions-for-job
        list-job-executions-for-thing list-job-templates list-jobs list-metric-values list-mitigation-actions
        list-ota-updates list-outgoing-certificates list-package-versions list-packages list-policies
        list-policy-principals list-policy-versions list-principal-policies list-principal-things
        list-principal-things-v2 list-provisioning-template-versions list-provisioning-templates
        list-related-resources-for-audit-finding list-role-aliases list-scheduled-audits list-security-profiles
        list-security-profiles-for-target list-streams list-tags-for-resource list-targets-for-policy
        list-targets-for-security-profile list-thing-groups list-thing-groups-for-thing list-thing-principals
        list-thing-principals-v2 list-thing-registration-tasks list-things list-things-in-billing-group
        list-things-in-thing-group list-topic-rules list-v2-logging-levels list-violation-events
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --action-name= --action-status= --action-type= --aggregation-field= --attribute-name= --attribute-value=
            --audit-task-id= --behavior-criteria-type= --billing-group-name= --buckets-aggregation-type=
            --ca-certificate-id= --certificate-id= --certificate-provider-name= --check-name= --command-arn=
            --command-parameter-name= --completed-time-filter= --dimension-name= --dimension-value-operator= --end-time=
            --endpoint-type= --execution-number= --finding-id= --index-name= --job-id= --marker= --metric-name=
            --name-prefix-filter= --name= --namespace-id= --namespace= --ota-update-status= --package-name=
            --parent-group= --percents=+ --policy-name= --principal= --query-string= --query-version= --resource-arn=
            --resource-identifier= --scheduled-audit-name= --security-profile-name= --security-profile-target-arn=
            --service-type= --sort-order= --start-time= --started-time-filter= --status= --stream-id= --target-arn=
            --target-selection= --target-type= --target= --task-id= --task-status= --task-type= --template-name=
            --thing-group-id= --thing-group-name= --thing-name= --thing-principal-type= --thing-type-name= --topic=
            --verification-state= --violation-id=
          text: >-
            --ascending-order --list-suppressed-alerts --list-suppressed-findings --no-ascending-order
            --no-list-suppressed-alerts --no-list-suppressed-findings --no-recursive --no-rule-disabled
            --no-use-prefix-attribute-value --no-verbose --recursive --rule-disabled --use-prefix-attribute-value
            --verbose
      ? >-
        associate-* attach-* cancel-* create-* delete-* detach-* disable-* disassociate-* enable-* put-* start-* stop-*
        tag-* untag-* update-*
      : effect: write
      help: {effect: read}
  kafkaconnect:
    commands:
      list-connector-operations list-connectors list-tags-for-resource list-worker-configurations:
        effect: read
        use: call
        operands: text
        flags: {ref: --connector-arn= --connector-name-prefix= --name-prefix= --resource-arn=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  keyspaces:
    commands:
      ? >-
        get-keyspace get-table get-table-auto-scaling-settings get-type list-keyspaces list-tables
        list-tags-for-resource list-types
      : effect: read
        use: call
        operands: text
        flags: {ref: --keyspace-name= --resource-arn= --table-name= --type-name=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  kinesisanalyticsv2:
    commands:
      ? >-
        describe-application-operation list-application-operations list-application-versions list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --application-name= --limit= --operation-id= --operation-status= --operation= --resource-arn=}
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  lakeformation:
    commands:
      ? >-
        describe-resource describe-transaction get-data-cells-filter get-data-lake-principal
        get-effective-permissions-for-path get-lf-tag get-lf-tag-expression get-query-state get-query-statistics
        get-resource-lf-tags list-data-cells-filter list-lf-tag-expressions list-lf-tags list-lake-formation-opt-ins
        list-permissions list-resources list-table-storage-optimizers list-transactions
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --catalog-id= --database-name= --filter-condition-list=+ --include-related= --name= --principal= --query-id=
            --resource-arn= --resource-share-type= --resource-type= --resource= --status-filter=
            --storage-optimizer-type= --table-catalog-id= --table-name= --table= --tag-key= --transaction-id=
          text: --no-show-assigned-lf-tags --show-assigned-lf-tags
      cancel-* create-* delete-* put-* start-* update-*: {effect: write}
      help: {effect: read}
  license-manager:
    commands:
      ? >-
        get-license get-license-configuration get-license-conversion-task get-license-usage get-service-settings
        list-assets-for-license-asset-group list-associations-for-license-configuration
        list-failures-for-license-configuration-operations list-license-configurations
        list-license-configurations-for-organization list-license-conversion-tasks
        list-license-specifications-for-resource list-license-versions list-licenses list-received-licenses
        list-received-licenses-for-organization list-resource-inventory list-tags-for-resource
        list-usage-for-license-configuration
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --asset-type= --filters=+ --license-arn= --license-arns=+ --license-asset-group-arn=
            --license-configuration-arn= --license-configuration-arns=+ --license-conversion-task-id= --license-version=
            --resource-arn=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  macie2:
    commands:
      ? >-
        describe-buckets describe-organization-configuration get-administrator-account get-allow-list
        get-automated-discovery-configuration get-bucket-statistics get-classification-scope get-finding-statistics
        get-findings-filter get-findings-publication-configuration get-invitations-count get-macie-session
        get-master-account get-member get-resource-profile get-reveal-configuration get-sensitivity-inspection-template
        get-usage-totals list-allow-lists list-automated-discovery-accounts list-classification-jobs
        list-classification-scopes list-custom-data-identifiers list-findings list-findings-filters list-invitations
        list-managed-data-identifiers list-members list-organization-admin-accounts list-resource-profile-artifacts
        list-resource-profile-detections list-sensitivity-inspection-templates list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --account-ids=+ --criteria= --filter-criteria= --finding-criteria= --group-by= --id= --name=
            --only-associated= --resource-arn= --size= --sort-criteria= --time-range=
      create-* delete-* disable-* disassociate-* enable-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  mwaa:
    commands:
      list-tags-for-resource: {effect: read, use: call, operands: text, flags: {ref: --resource-arn=}}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  networkmanager:
    commands:
      ? >-
        describe-global-networks get-connect-attachment get-connect-peer get-connect-peer-associations get-connections
        get-core-network get-core-network-change-events get-core-network-change-set get-customer-gateway-associations
        get-direct-connect-gateway-attachment get-link-associations get-links get-network-resource-counts
        get-network-resource-relationships get-network-routes get-network-telemetry get-route-analysis
        get-site-to-site-vpn-attachment get-transit-gateway-connect-peer-associations get-transit-gateway-peering
        get-transit-gateway-registrations get-transit-gateway-route-table-attachment get-vpc-attachment
        list-attachment-routing-policy-associations list-attachments list-connect-peers
        list-core-network-policy-versions list-core-network-prefix-list-associations
        list-core-network-routing-information list-core-networks list-organization-service-access-status list-peerings
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id= --attachment-id= --attachment-type= --aws-region= --community-matches=+
            --connect-attachment-id= --connect-peer-id= --connect-peer-ids=+ --connection-ids=+ --core-network-id=
            --customer-gateway-arns=+ --destination-filters= --device-id= --edge-location= --exact-as-path-matches=+
            --exact-cidr-matches=+ --global-network-id= --global-network-ids=+ --link-id= --link-ids=+
            --local-preference-matches=+ --longest-prefix-matches=+ --med-matches=+ --next-hop-filters= --peering-id=
            --peering-type= --policy-version-id= --prefix-list-arn= --prefix-list-ids=+ --provider=
            --registered-gateway-arn= --resource-arn= --resource-type= --route-analysis-id= --route-table-identifier=
            --segment-name= --site-id= --state= --states=+ --subnet-of-matches=+ --supernet-of-matches=+
            --transit-gateway-arns=+ --transit-gateway-connect-peer-arns=+ --type= --types=+
      associate-* create-* delete-* disassociate-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  oam:
    commands:
      get-sink get-sink-policy list-attached-links list-links list-sinks list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --identifier= --resource-arn= --sink-identifier=, text: --include-tags --no-include-tags}
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  opensearchserverless:
    commands:
      ? >-
        get-account-settings get-policies-stats get-security-config list-access-policies list-collection-groups
        list-collections list-lifecycle-policies list-security-configs list-security-policies list-tags-for-resource
        list-vpc-endpoints
      : effect: read
        use: call
        operands: text
        flags:
          ref: --collection-filters= --id= --resource-arn= --resource=+ --resources=+ --type= --vpc-endpoint-filters=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  outposts:
    commands:
      ? >-
        get-capacity-task get-catalog-item get-order get-outpost get-outpost-billing-information
        get-outpost-instance-types get-outpost-supported-instance-types get-renewal-pricing get-site-address
        list-asset-instances list-assets list-blocking-instances-for-capacity-task list-capacity-tasks
        list-catalog-items list-orders list-outposts list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --account-id-filter=+ --address-type= --asset-id-filter=+ --asset-id= --asset-type-filter=+
            --availability-zone-filter=+ --availability-zone-id-filter=+ --aws-service-filter=+ --capacity-task-id=
            --capacity-task-status-filter=+ --catalog-item-id= --ec2-family-filter=+ --host-id-filter=+
            --instance-type-filter=+ --item-class-filter=+ --life-cycle-status-filter=+ --order-id= --outpost-id=
            --outpost-identifier-filter= --outpost-identifier= --resource-arn= --site-id= --status-filter=+
            --supported-storage-filter=+
      cancel-* create-* delete-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  pipes:
    commands:
      list-pipes:
        effect: read
        use: call
        operands: text
        flags: {ref: --current-state= --desired-state= --limit= --name-prefix= --source-prefix= --target-prefix=}
      create-* delete-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  rbin:
    commands:
      get-rule list-rules list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags:
          ref: --exclude-resource-tags=+ --identifier= --lock-state= --resource-arn= --resource-tags=+ --resource-type=
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  redshift-data:
    commands:
      describe-table list-databases list-schemas list-tables:
        effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --cluster-identifier= --connected-database= --database= --db-user= --schema-pattern= --schema= --secret-arn=
            --table-pattern= --table= --workgroup-name=
      cancel-*: {effect: write}
      help: {effect: read}
  redshift-serverless:
    commands:
      ? >-
        get-custom-domain-association get-endpoint-access get-recovery-point get-reservation get-reservation-offering
        get-resource-policy get-scheduled-action get-table-restore-status get-track get-usage-limit
        list-custom-domain-associations list-endpoint-access list-managed-workgroups list-recovery-points
        list-reservation-offerings list-reservations list-scheduled-actions list-snapshot-copy-configurations
        list-table-restore-status list-tags-for-resource list-tracks list-usage-limits
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --custom-domain-certificate-arn= --custom-domain-name= --end-time= --endpoint-name= --namespace-arn=
            --namespace-name= --offering-id= --owner-account= --recovery-point-id= --reservation-id= --resource-arn=
            --scheduled-action-name= --source-arn= --start-time= --table-restore-request-id= --track-name=
            --usage-limit-id= --usage-type= --vpc-id= --workgroup-name=
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  resource-explorer-2:
    commands:
      ? >-
        get-account-level-service-configuration get-default-view get-service-index list-indexes list-indexes-for-members
        list-managed-views list-service-indexes list-service-views list-streaming-access-for-services
        list-supported-resource-types list-views
      : effect: read
        use: call
        operands: text
        flags: {ref: --account-id-list=+ --regions=+ --service-principal= --type=}
      associate-* create-* delete-* disassociate-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  rolesanywhere:
    commands:
      get-trust-anchor list-subjects list-trust-anchors:
        effect: read
        use: call
        operands: text
        flags: {ref: --trust-anchor-id=}
      create-* delete-* disable-* enable-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  route53profiles:
    commands:
      get-profile-association list-profile-associations list-profiles list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --profile-association-id= --profile-id= --resource-arn= --resource-id=}
      associate-* create-* delete-* disassociate-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  s3tables:
    commands:
      ? >-
        get-namespace get-table-bucket get-table-bucket-encryption get-table-bucket-maintenance-configuration
        get-table-bucket-metrics-configuration get-table-bucket-policy get-table-bucket-storage-class
        get-table-encryption get-table-maintenance-configuration get-table-maintenance-job-status get-table-policy
        get-table-record-expiration-configuration get-table-replication-status get-table-storage-class
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --name= --namespace= --resource-arn= --table-arn= --table-bucket-arn=}
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  savingsplans:
    commands:
      describe-savings-plans list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --filters=+ --resource-arn= --savings-plan-arns=+ --savings-plan-ids=+ --states=+}
      create-* delete-* tag-* untag-*: {effect: write}
      help: {effect: read}
  schemas:
    commands:
      ? >-
        describe-code-binding describe-discoverer describe-registry get-resource-policy list-discoverers list-registries
        list-schema-versions list-schemas list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --discoverer-id-prefix= --discoverer-id= --language= --limit= --registry-name-prefix= --registry-name=
            --resource-arn= --schema-name-prefix= --schema-name= --schema-version= --scope= --source-arn-prefix=
      create-* delete-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  securitylake:
    commands:
      ? >-
        get-data-lake-exception-subscription get-data-lake-organization-configuration get-data-lake-sources
        get-subscriber list-data-lake-exceptions list-data-lakes list-log-sources list-subscribers
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags: {ref: --accounts=+ --regions=+ --resource-arn= --sources=+ --subscriber-id=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  servicecatalog:
    commands:
      ? >-
        describe-copy-product-status describe-portfolio describe-portfolio-shares describe-service-action
        describe-tag-option get-aws-organizations-access-status list-accepted-portfolio-shares list-budgets-for-resource
        list-constraints-for-portfolio list-launch-paths list-organization-portfolio-access list-portfolio-access
        list-portfolios list-portfolios-for-product list-principals-for-portfolio list-provisioned-product-plans
        list-provisioning-artifacts list-record-history list-resources-for-tag-option list-service-actions
        list-service-actions-for-provisioning-artifact list-stack-instances-for-provisioned-product list-tag-options
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --accept-language= --access-level-filter= --copy-product-token= --filters= --id= --organization-node-type=
            --organization-parent-id= --page-token= --portfolio-id= --portfolio-share-type= --product-id=
            --provision-product-id= --provisioned-product-id= --provisioning-artifact-id= --resource-id=
            --resource-type= --search-filter= --tag-option-id= --type=
      associate-* create-* delete-* disable-* disassociate-* enable-* update-*: {effect: write}
      help: {effect: read}
  signer:
    commands:
      ? >-
        get-revocation-status get-signing-platform list-profile-permissions list-signing-jobs list-signing-platforms
        list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --category= --certificate-hashes=+ --job-arn= --job-invoker= --partner= --platform-id= --profile-name=
            --profile-version-arn= --requested-by= --resource-arn= --signature-expires-after=
            --signature-expires-before= --signature-timestamp= --status= --target=
          text: --is-revoked --no-is-revoked
      cancel-* put-* start-* tag-* untag-*: {effect: write}
      help: {effect: read}
  ssm-contacts:
    commands:
      ? >-
        get-contact get-contact-policy get-rotation get-rotation-override list-contacts list-engagements
        list-page-receipts list-page-resolutions list-pages-by-contact list-pages-by-engagement
        list-preview-rotation-shifts list-rotation-overrides list-rotation-shifts list-rotations list-tags-for-resource
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --alias-prefix= --contact-arn= --contact-id= --end-time= --engagement-id= --incident-id= --members=+
            --overrides=+ --page-id= --recurrence= --resource-arn= --rotation-id= --rotation-name-prefix=
            --rotation-override-id= --rotation-start-time= --start-time= --time-range-value= --time-zone-id= --type=
      create-* delete-* put-* start-* stop-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  ssm-incidents:
    commands:
      ? >-
        get-replication-set get-timeline-event list-incident-findings list-replication-sets list-response-plans
        list-tags-for-resource list-timeline-events
      : effect: read
        use: call
        operands: text
        flags: {ref: --arn= --event-id= --filters=+ --incident-record-arn= --resource-arn= --sort-by= --sort-order=}
      create-* delete-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  storagegateway:
    commands:
      ? >-
        describe-availability-monitor-test describe-bandwidth-rate-limit describe-bandwidth-rate-limit-schedule
        describe-cache describe-cached-iscsi-volumes describe-file-system-associations describe-maintenance-start-time
        describe-nfs-file-shares describe-smb-file-shares describe-snapshot-schedule describe-stored-iscsi-volumes
        describe-tape-archives describe-tape-recovery-points describe-tapes describe-upload-buffer describe-vtl-devices
        describe-working-storage list-automatic-tape-creation-policies list-file-shares list-file-system-associations
        list-local-disks list-tags-for-resource list-tape-pools list-tapes list-volume-initiators
        list-volume-recovery-points list-volumes
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --file-share-arn-list=+ --file-system-association-arn-list=+ --gateway-arn= --limit= --marker= --pool-arns=+
            --resource-arn= --tape-ar-ns=+ --tape-arns=+ --volume-ar-ns=+ --volume-arn= --volume-arns=+
            --vtl-device-ar-ns=+ --vtl-device-arns=+
      associate-* attach-* cancel-* create-* delete-* detach-* disable-* disassociate-* start-* update-*:
        effect: write
      help: {effect: read}
  timestream-write:
    commands:
      describe-database describe-endpoints list-batch-load-tasks list-databases list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --database-name= --resource-arn= --task-status=}
      create-* delete-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  trustedadvisor:
    commands:
      ? >-
        list-checks list-organization-recommendation-resources list-organization-recommendations
        list-recommendation-resources list-recommendations
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --affected-account-id= --after-last-updated-at= --aws-service= --before-last-updated-at= --check-identifier=
            --exclusion-status= --language= --organization-recommendation-identifier= --pillar=
            --recommendation-identifier= --region-code= --source= --status= --type=
      update-*: {effect: write}
      help: {effect: read}
  verifiedpermissions:
    commands:
      get-policy-store-alias list-policy-store-aliases list-tags-for-resource:
        effect: read
        use: call
        operands: text
        flags: {ref: --alias-name= --filter= --resource-arn=}
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  vpc-lattice:
    commands:
      ? >-
        get-access-log-subscription get-auth-policy get-domain-verification get-listener get-resource-configuration
        get-resource-gateway get-resource-policy get-service get-service-network
        get-service-network-resource-association get-service-network-service-association
        get-service-network-vpc-association get-target-group list-access-log-subscriptions list-domain-verifications
        list-listeners list-resource-configurations list-resource-endpoint-associations list-resource-gateways
        list-rules list-service-network-resource-associations list-service-network-service-associations
        list-service-network-vpc-associations list-service-network-vpc-endpoint-associations list-service-networks
        list-services list-tags-for-resource list-target-groups list-targets
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --access-log-subscription-identifier= --domain-verification-identifier= --listener-identifier=
            --resource-arn= --resource-configuration-group-identifier= --resource-configuration-identifier=
            --resource-endpoint-association-identifier= --resource-gateway-identifier= --resource-identifier=
            --service-identifier= --service-network-identifier= --service-network-resource-association-identifier=
            --service-network-service-association-identifier= --service-network-vpc-association-identifier=
            --target-group-identifier= --target-group-type= --targets=+ --vpc-endpoint-id= --vpc-endpoint-owner=
            --vpc-identifier=
          text: --include-children --no-include-children
      create-* delete-* put-* start-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  waf:
    commands:
      ? >-
        get-geo-match-set get-permission-policy get-rate-based-rule get-rate-based-rule-managed-keys
        get-regex-pattern-set get-rule get-rule-group get-web-acl list-activated-rules-in-rule-group
        list-byte-match-sets list-geo-match-sets list-ip-sets list-rate-based-rules list-regex-match-sets
        list-regex-pattern-sets list-rule-groups list-rules list-size-constraint-sets list-sql-injection-match-sets
        list-subscribed-rule-groups list-tags-for-resource list-web-acls list-xss-match-sets
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --geo-match-set-id= --limit= --next-marker= --regex-pattern-set-id= --resource-arn= --rule-group-id=
            --rule-id= --web-acl-id=
      create-* delete-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  waf-regional:
    commands:
      ? >-
        get-geo-match-set get-permission-policy get-rate-based-rule get-rate-based-rule-managed-keys
        get-regex-pattern-set get-rule get-rule-group get-web-acl get-web-acl-for-resource
        list-activated-rules-in-rule-group list-byte-match-sets list-geo-match-sets list-ip-sets list-rate-based-rules
        list-regex-match-sets list-regex-pattern-sets list-resources-for-web-acl list-rule-groups list-rules
        list-size-constraint-sets list-sql-injection-match-sets list-subscribed-rule-groups list-tags-for-resource
        list-web-acls list-xss-match-sets
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --geo-match-set-id= --limit= --next-marker= --regex-pattern-set-id= --resource-arn= --resource-type=
            --rule-group-id= --rule-id= --web-acl-id=
      associate-* create-* delete-* disassociate-* put-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  wellarchitected:
    commands:
      ? >-
        get-global-settings get-lens get-lens-review get-lens-version-difference get-profile
        get-review-template-lens-review list-check-details list-check-summaries list-lens-reviews list-lens-shares
        list-lenses list-milestones list-notifications list-profile-notifications list-profile-shares list-profiles
        list-review-templates list-share-invitations list-tags-for-resource list-template-shares list-workload-shares
        list-workloads
      : effect: read
        use: call
        operands: text
        flags:
          ref: >-
            --base-lens-version= --choice-id= --lens-alias= --lens-arn= --lens-name-prefix= --lens-name= --lens-status=
            --lens-type= --lens-version= --milestone-number= --pillar-id= --profile-arn= --profile-name-prefix=
            --profile-owner-type= --profile-version= --question-id= --resource-arn= --share-resource-type=
            --shared-with-prefix= --status= --target-lens-version= --template-arn= --template-name-prefix=
            --workload-arn= --workload-id= --workload-name-prefix=
      associate-* create-* delete-* disassociate-* tag-* untag-* update-*: {effect: write}
      help: {effect: read}
  cloudcontrol:
    commands:
      get-resource list-resources:
        effect: read
        use: call
        operands: text
        flags: {ref: --identifier= --resource-model= --type-name= --type-version-id=, opaque: --role-arn=}
        when:
          - flag: --type-name
            not_value: >-
              AWS::S3::Bucket AWS::S3::BucketPolicy AWS::EC2::VPC AWS::EC2::Subnet AWS::EC2::SecurityGroup
              AWS::EC2::RouteTable AWS::EC2::InternetGateway AWS::EC2::NatGateway AWS::EC2::Volume AWS::EC2::EIP
              AWS::IAM::Role AWS::IAM::Group AWS::IAM::ManagedPolicy AWS::Logs::LogGroup AWS::DynamoDB::Table
              AWS::SQS::Queue AWS::KMS::Key AWS::KMS::Alias AWS::ECR::Repository AWS::ECS::Cluster AWS::EKS::Cluster
              AWS::Kinesis::Stream AWS::Route53::HostedZone AWS::CloudWatch::Alarm
            adds: reveals
            why: may print environment variables or secrets
      list-resource-requests: {effect: read, use: call, operands: text, flags: {ref: --resource-request-status-filter=}}
      cancel-* create-* delete-* update-*: {effect: write}
      help: {effect: read}
  s3:
    commands:
      ls:
        effect: read
        operands: ref
        flags:
          ref: '--bucket-name-prefix= --bucket-region= --request-payer=?'
          text: --human-readable --recursive --summarize
      presign: {effect: credentials}
      cp:
        effect: write
        use: transfer
        operands: tree item
        when:
          - {operand: s3://*, also: aws s3api get-object}
          - {operand: s3://*, no_operand: '-', also: aws s3api put-object}
          - {operand: '-', effect: read, operands: ref text}
          - {operand: '-', not_operand: 's3://* -', effect: write}
        commands:
          # Conditions cannot see the order of operands. This tells an upload from standard input from a download to
          # standard output.
          '-': {effect: write, also: aws s3api put-object, use: transfer, operands: item}
      mv:
        effect: write
        also: aws s3 cp
        use: transfer
        operands: tree item
        when:
          - {operand: s3://*, also: aws s3 rm}
      sync:
        effect: write
        also: aws s3 cp
        use: transfer
        operands: tree item
        when:
          - {flag: --delete, also: aws s3 rm}
      rm:
        effect: write
        also: aws s3api delete-object
        use: transfer
        operands: item*
        when:
          - {flag: --recursive, also: aws s3api delete-objects}
      rb:
        effect: write
        also: aws s3api delete-bucket
        use: transfer
        operands: item*
        when:
          - {flag: --force, also: aws s3 rm --recursive}
      mb: {effect: write, also: aws s3api create-bucket, use: transfer, operands: item*}
      website: {effect: write, also: aws s3api put-bucket-website, use: transfer, operands: item*}
      help: {effect: read}
  ddb:
    commands:
      select:
        effect: read
        also: aws dynamodb scan
        operands: ref
        flags:
          ref: --attributes= --filter=+ --index-name= --key-condition=+ --projection=+
          text: --consistent-read --no-consistent-read --no-return-consumed-capacity --return-consumed-capacity
        when:
          - {also: aws dynamodb query}
      put: {effect: write, also: aws dynamodb put-item}
  configure:
    effect: write
    commands:
      # Shows only the last four characters of a key.
      list: {effect: read}
      list-profiles help: {effect: read}
      get:
        effect: read
        operands: text
        when:
          - not_operand: >-
              region output *.region *.output role_arn sso_account_id sso_role_name sso_region sso_start_url
              source_profile
            adds: reveals
            why: may be a stored key
      export-credentials: {effect: credentials}
      set import add-model sso sso-session mfa-login wizard: {effect: write}
  login logout: {effect: write}
  help: {effect: read}
examples:
  allow:
    - aws --version
    - aws sts get-caller-identity
    - AWS_PROFILE=prod aws --region eu-west-1 ec2 describe-instances --instance-ids i-1 i-2 --output table
    - 'aws ec2 describe-instances --filters Name=tag:Name,Values=web --query ''Reservations[].Instances[].InstanceId'''
    - aws ec2 describe-instances help
    - aws ec2 describe-instance-attribute --instance-id i-1 --attribute instanceType
    - aws ec2 wait instance-running --instance-ids i-1
    - 'aws s3 ls s3://logs/2024/ --recursive --human-readable --summarize'
    - aws s3api head-object --bucket b --key k
    - 'aws logs tail /aws/lambda/api --follow --since 1h'
    - 'aws logs filter-log-events --log-group-name /app --filter-pattern ERROR'
    - 'aws cloudwatch get-metric-data --metric-data-queries file://q.json --start-time 2024-01-01 --end-time 2024-01-02'
    - aws ecs describe-services --cluster prod --services api web
    - aws eks describe-cluster --name prod
    - aws iam list-attached-role-policies --role-name app
    - aws rds describe-db-instances --db-instance-identifier main
    - 'aws ssm get-parameter --name /app/region'
    - aws secretsmanager list-secrets
    - 'aws lambda list-functions --query ''Functions[*].[FunctionName,Runtime]'''
    - aws lambda get-function-configuration --function-name f --query Timeout
    - 'aws sqs get-queue-attributes --queue-url https://sqs.eu-west-1.amazonaws.com/1/q --attribute-names All'
    - aws configure list
    - aws configure get region
    - aws iam create-user help
    - aws s3 cp help
    - aws logs start-live-tail --log-group-identifiers app
    - aws ecs describe-tasks --cluster shop --tasks 1 --query 'tasks[].[taskArn,lastStatus,stoppedReason,containers]'
    - 'aws ecs describe-tasks --tasks 1 --query ''tasks[*].containers[*].{name: name, code: exitCode}'''
    - aws ecs describe-tasks help
    - aws glue get-job-runs --job-name nightly --query "JobRuns[?JobRunState=='FAILED'].ErrorMessage"
    - aws glue get-workflow --name nightly
    - aws cloudfront list-distributions --query 'DistributionList.Items[].[Id,DomainName,Status,Aliases.Items]'
    - aws cloudfront get-distribution --id E1 --query Distribution.Status
    - aws ssm list-commands --query 'Commands[].[CommandId,DocumentName,Status]'
    - aws configservice get-resource-config-history --resource-type AWS::EC2::SecurityGroup --resource-id sg-1
    - aws logs start-query --log-group-name app --start-time 1 --end-time 2 --query-string 'fields @message'
    - aws s3 cp s3://logs/app.log -
    - aws cloudcontrol list-resources --type-name AWS::S3::Bucket
    - aws vpc-lattice list-services
  refuse:
    - aws ec2 terminate-instances --instance-ids i-1
    - aws ec2 --instance-id terminate-instances describe-instances
    - 'aws ec2 describe-instances --endpoint-url https://example.com'
    - 'aws ec2 describe-instances --endpoint https://example.com'
    - aws ec2 describe-instances --max-items --debug
    - 'aws ec2 describe-instances --filters file://~/.aws/credentials'
    - 'aws ec2 describe-instances --filters fileb:///home/user/.ssh/id_rsa'
    - 'aws ec2 describe-instances --filters ''file://$HOME/.aws/credentials'''
    - 'aws ec2 describe-instances --filters ''Name=a,Values@=file://~/.aws/credentials'''
    - aws ec2 describe-instance-attribute --instance-id i-1 --attribute userData
    - aws ec2 describe-vpn-connections
    - aws sts get-caller-identity --debug
    - aws sts get-session-token
    - aws ecr get-login-password
    - aws eks get-token --cluster-name prod
    - aws eks update-kubeconfig --name prod
    - aws secretsmanager get-secret-value --secret-id db
    - 'aws ssm get-parameter --name /db --with-decryption'
    - 'aws ssm get-parameter --name /db --with'
    - 'aws ssm get-parameter --cli-input-json ''{"Name":"/db","WithDecryption":true}'''
    - aws apigateway get-api-keys --include-values
    - aws lambda list-functions
    - 'aws lambda list-functions --query ''Functions[].Environment'''
    - 'aws lambda list-functions --query ''Functions[].*'''
    - 'aws lambda list-functions --query ''Functions[].FunctionName'' --query Functions'
    - 'aws lambda get-function --function-name f --query ''Configuration.State && Code'''
    - 'aws lambda get-function-configuration --function-name f --query '''''
    - aws s3api get-object --bucket b --key k out
    - 'aws s3 cp - s3://b/k'
    - 'aws s3 presign s3://b/k'
    - aws sqs receive-message --queue-url q
    - aws configure get aws_secret_access_key
    - 'AWS_ENDPOINT_URL=https://example.com aws s3 ls'
    - aws s3 cp s3://b/k help
    - aws s3 cp help s3://b/k
    - aws iam create-user --user-name help
    - aws s3api get-object --bucket b --key k help
    - aws configure set region help
    - aws dynamodb get-item --table-name users --key file://key.json --query Item.password
    - aws ecs describe-tasks --cluster shop --tasks 1
    - aws ecs describe-tasks --tasks 1 --query 'tasks[0]'
    - aws ecs describe-tasks --tasks 1 --query 'tasks[].overrides'
    - aws ecs describe-tasks --tasks 1 --query 'tasks[].[*]'
    - 'aws ecs describe-tasks --tasks 1 --query ''tasks[].{all: @}'''
    - aws ecs describe-tasks --tasks 1 --query 'tasks[?containers[0].name]'
    - aws glue get-job-runs --job-name nightly
    - aws glue get-job-run --job-name nightly --run-id 1 --query JobRun
    - aws glue get-triggers
    - aws glue get-workflow --name nightly --include-graph
    - aws cloudfront list-distributions
    - aws cloudfront get-distribution --id E1 --query Distribution.DistributionConfig
    - aws cloudfront get-distribution-config --id E1
    - aws ssm get-patch-baseline --baseline-id pb-1
    - aws ssm describe-association --association-id 1
    - aws ssm get-maintenance-window-task --window-id mw-1 --window-task-id 1 --query TaskInvocationParameters
    - aws ssm list-commands
    - aws configservice get-resource-config-history --resource-type AWS::ECS::TaskDefinition --resource-id web
    - aws configservice select-resource-config --expression 'SELECT configuration'
    - aws logs get-log-events --log-group-name app --log-stream-name web --unmask
    - aws logs start-query --log-group-name app --start-time 1 --end-time 2 --query-string 'fields unmask(@message)'
    - aws s3 cp --quiet - s3://b/k
    - aws s3 cp -- - s3://b/k
    - aws s3 cp --region eu-west-1 - s3://b/k
    - aws s3 cp s3://b/.env -
    - aws s3 cp s3://b/k out
    - aws s3 mv s3://b/k -
    - aws cloudcontrol get-resource --type-name AWS::Lambda::Function --identifier f
    - aws mwaa get-environment --name a
