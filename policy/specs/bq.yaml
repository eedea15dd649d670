name: bq
summary: Works with Google BigQuery
source: bq 2.1.18, the flags that its source defines
syntax: go ordered
needs: network
input: answers
keys: ~/.config/gcloud $CLOUDSDK_CONFIG $GOOGLE_APPLICATION_CREDENTIALS
caches: ~/.config/gcloud $CLOUDSDK_CONFIG
secrets: [-oauth_access_token=, --oauth_access_token=, --proxy_password=, --connection_credential=]
env:
  safe: CLOUDSDK_CORE_PROJECT CLOUDSDK_ACTIVE_CONFIG_NAME
  uses: CLOUDSDK_* GOOGLE_APPLICATION_CREDENTIALS GCE_METADATA_*
  unsafe: BIGQUERYRC
global:
  flags:
    text: -project_id= -dataset_id= -location= -format= -quiet|-q -headless
    connects: -api= -universe_domain= -proxy_address= -proxy_port=
    writes: -apilog=
    reveals: -httplib2_debuglevel=
    opaque: >-
      -flagfile= -bigqueryrc= -discovery_file= -disable_ssl_validation -ca_certificates_file= -credential_file=
      -oauth_access_token= -service_account= -application_default_credential_file=
  when:
    - {flag: -location, value: '*[!a-zA-Z0-9_-]*', adds: connects, why: may become part of a host name}
    - {argument: -*, adds: opaque, why: may be read as a flag}
commands:
  ls:
    effect: read
    operands: item
    flags:
      text: >-
        -all|-a -all_jobs -jobs|-j -max_results|-n= -min_creation_time= -max_creation_time= -projects|-p -datasets|-d
        -models|-m -routines -row_access_policies -page_token|-k= -print_last_token -print_unreachable -filter=
        -reservation -capacity_commitment -reservation_assignment -parent_job_id= -transfer_location= -run_attempt=
        -transfer_log -message_type=
      reveals: -transfer_config -transfer_run -connection
  show:
    effect: read
    operands: item
    flags:
      text: >-
        -job|-j -dataset|-d -view -materialized_view -table_replica -schema -model|-m -routine -reservation
        -capacity_commitment -reservation_assignment -job_type= -assignee_type= -assignee_id= -dataset_view=
      writes: -encryption_service_account
      reveals: -transfer_config -transfer_run -connection
  head:
    effect: read
    operands: item
    flags: {text: -job|-j -table|-t -start_row|-s= -max_rows|-n= -selected_fields|-c=}
  get-iam-policy: {effect: read, operands: item, flags: {text: -dataset|-d -table|-t -connection -routine}}
  version: {effect: read}
  help: {effect: read, operands: text}
  query shell: {effect: run}
  ? >-
    add-iam-policy-binding cancel cp extract init insert load mk partition remove-iam-policy-binding rm set-iam-policy
    truncate undelete update
  : effect: write
examples:
  allow:
    - bq ls
    - bq --project_id=shop ls -j -n 10
    - bq show --schema --format=prettyjson shop:sales.orders
    - bq head -n 5 sales.orders
    - bq version
  refuse:
    - bq query 'select 1'
    - bq rm -f sales.orders
    - bq ls --api https://example.com
    - bq ls --apilog out.log
    - bq ls --flagfile flags.txt
    - bq ls sales --apilog=out.log
    - bq show --encryption_service_account
    - bq show --transfer_config x
