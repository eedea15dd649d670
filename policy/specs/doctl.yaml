name: doctl
summary: Manages DigitalOcean
source: doctl 1.131 to 2.3, parts of the reference at docs.digitalocean.com; not compared with --help
syntax: pflag
needs: network
keys: ~/.config/doctl
secrets: [-t|--access-token=]
env: {safe: DIGITALOCEAN_CONTEXT, uses: DIGITALOCEAN_ACCESS_TOKEN XDG_CONFIG_HOME, unsafe: DIGITALOCEAN_API_URL}
global:
  use: kubectl/help
  flags:
    text: --context= -o|--output= -v|--verbose --http-retry-max= --http-retry-wait-max= --http-retry-wait-min=
    connects: -u|--api-url= -c|--config=
    reveals: --trace
    opaque: -t|--access-token=
groups:
  table: {flags: {text: --no-header, selector: --format=}}
  text:
    when:
      - {flag: --output, not_value: text, adds: reveals, why: prints environment variables or passwords}
commands:
  compute:
    commands:
      droplet|d:
        commands:
          list|ls: {effect: read, use: table, operands: item, flags: {text: --region= --tag-name= --gpus}}
          get actions backups kernels neighbors snapshots: {effect: read, use: table, operands: item}
          delete create tag untag: {effect: write}
      action:
        commands:
          list|ls get: {effect: read, use: table, operands: item}
      certificate firewall image load-balancer reserved-ip snapshot ssh-key tag volume:
        commands:
          list|ls get: {effect: read, use: table, operands: item}
          delete: {effect: write}
      domain:
        commands:
          list|ls get: {effect: read, use: table, operands: item}
          delete: {effect: write}
          records:
            commands:
              list|ls: {effect: read, use: table, operands: item}
      region size:
        commands:
          list|ls: {effect: read, use: table, operands: item}
      ssh: {effect: run}
  kubernetes|k8s:
    commands:
      cluster:
        commands:
          list|ls get: {effect: read, use: table, operands: item}
          delete: {effect: write}
          node-pool:
            commands:
              list|ls: {effect: read, use: table, operands: item}
              get: {effect: read, use: table, operands: item item}
              delete: {effect: write}
          kubeconfig:
            commands:
              show: {effect: credentials}
              save: {effect: write}
  projects vpcs:
    commands:
      list|ls get: {effect: read, use: table, operands: item}
      delete: {effect: write}
  account:
    commands:
      get ratelimit: {effect: read, use: table}
  balance:
    commands:
      get: {effect: read, use: table}
  apps:
    commands:
      list|ls: {effect: read, use: text, flags: {text: --no-header}}
      spec:
        commands:
          get: {effect: credentials}
  databases:
    commands:
      list|ls get connection: {effect: credentials}
  version: {effect: read}
examples:
  allow:
    - doctl account get
    - doctl compute droplet list --format ID,Name --no-header
    - doctl k8s cluster list
    - doctl apps list
    - doctl version
  refuse:
    - doctl compute droplet delete web
    - doctl compute ssh web
    - doctl kubernetes cluster kubeconfig show prod
    - doctl databases get 1
    - doctl apps list -o json
    - doctl account get --trace
    - doctl account get -u https://example.com
