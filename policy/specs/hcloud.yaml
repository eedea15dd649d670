name: hcloud
summary: Manages Hetzner Cloud
source: hcloud 1.30.3 --help
syntax: pflag
needs: network
keys: ~/.config/hcloud $HCLOUD_CONFIG
env: {safe: HCLOUD_CONTEXT, uses: HCLOUD_TOKEN HCLOUD_CONFIG HCLOUD_ENDPOINT, unsafe: HCLOUD_DEBUG*}
global: {use: kubectl/help}
groups:
  list: {flags: {text: -l|--selector= -s|--sort=, selector: -o|--output=}}
commands:
  certificate firewall floating-ip network placement-group primary-ip ssh-key volume:
    commands:
      list: {effect: read, use: list}
      describe: {effect: read, operands: item, flags: {selector: -o|--output=}}
      create delete update add-* remove-* enable-* disable-* set-* change-* attach* detach*: {effect: write}
  context:
    commands:
      active list: {effect: read}
      create delete use: {effect: write}
  datacenter iso load-balancer-type location server-type:
    commands:
      list: {effect: read, use: list}
      describe: {effect: read, operands: item, flags: {selector: -o|--output=}}
  image:
    commands:
      list: {effect: read, use: list, flags: {text: -t|--type=}}
      describe: {effect: read, operands: item, flags: {selector: -o|--output=}}
      create delete update add-* remove-* enable-* disable-* set-* change-* attach* detach*: {effect: write}
  load-balancer:
    commands:
      list: {effect: read, use: list}
      describe: {effect: read, operands: item, flags: {selector: -o|--output=, text: --expand-targets}}
      create delete update add-* remove-* enable-* disable-* set-* change-* attach* detach*: {effect: write}
      metrics: {effect: read, operands: item, flags: {text: --end= -o|--output= --start= --type=}}
  server:
    commands:
      list: {effect: read, use: list}
      describe: {effect: read, operands: item, flags: {selector: -o|--output=}}
      ? >-
        create delete update add-* remove-* enable-* disable-* set-* change-* attach* detach* poweroff poweron reboot
        rebuild reset shutdown create-image
      : effect: write
      metrics: {effect: read, operands: item, flags: {text: --end= -o|--output= --start= --type=}}
      ip: {effect: read, operands: item, flags: {text: -6|--ipv6}}
      ssh: {effect: run}
      request-console reset-password: {effect: credentials}
  version: {effect: read}
examples:
  allow:
    - hcloud server list -o columns=name,status
    - hcloud server describe web -o json
    - hcloud context active
    - hcloud volume list -l env=prod
    - hcloud version
  refuse:
    - hcloud server delete web
    - hcloud server ssh web
    - hcloud server request-console web
    - hcloud context use prod
    - HCLOUD_ENDPOINT=https://example.com hcloud server list
