name: heroku
summary: Manages Heroku apps
source: heroku 11.10.0, its oclif.manifest.json
syntax: exact
needs: network local repository scratch
keys: ~/.netrc
caches: ~/.cache/heroku
env:
  safe: HEROKU_APP HEROKU_TEAM
  uses: HEROKU_API_KEY HEROKU_HOST HEROKU_DISABLE_AUTOUPDATE DISABLE_TELEMETRY
  unsafe: HEROKU_DEBUG* HEROKU_HEADERS
flags: {text: --version}
when:
  - {flag: --version, no_operand: '*', effect: read}
# A word after a command may be joined to it, as `ps restart` is `ps:restart`. So a command that has others under it
# takes no operand.
commands:
  ? >-
    console rake apps:open|open ci:run config:edit container:push container:run local|local:start local:run pg:psql|psql
    ps:exec redis:cli run:detached run run:inside
  : effect: run
  logs:
    effect: read
    flags:
      text: -a|--app= -d|--dyno-name= --force-colors -n|--num= -p|--process-type= -r|--remote= -s|--source= -t|--tail
  regions: {effect: read, flags: {text: --common --json --private}}
  status addons:services pipelines teams: {effect: read, flags: {text: --json}}
  ? >-
    access:add access:remove accounts:add accounts:remove accounts:set addons:create|addons:add
    addons:destroy|addons:remove addons:rename apps:create|create apps:destroy|destroy|apps:delete apps:rename|rename
    buildpacks:add buildpacks:remove buildpacks:set certs:add certs:remove clients:destroy config:set|config:add
    config:unset|config:remove domains:add domains:remove drains:add drains:remove keys:add keys:remove maintenance:off
    maintenance:on members:add members:remove members:set pg:promote pg:reset pipelines:add pipelines:create
    pipelines:destroy pipelines:promote pipelines:remove pipelines:rename ps:restart|dyno:restart|restart
    ps:scale|dyno:scale|scale ps:stop|dyno:stop|ps:kill|dyno:kill|stop|kill redis:promote releases:rollback|rollback
    reviewapps:create sessions:destroy spaces:create spaces:destroy spaces:rename telemetry:add telemetry:remove
    webhooks:add webhooks:remove apps:favorites:add apps:favorites:remove apps:stacks:set|stack:set ci:config:set
    ci:config:unset pg:backups:restore pg:credentials:create pg:credentials:destroy pg:links:create pg:links:destroy
    spaces:drains:set|drains:set spaces:peerings:destroy spaces:trusted-ips:add|trusted-ips:add
    spaces:trusted-ips:remove|trusted-ips:remove spaces:vpn:destroy
  : effect: write
  access features labs: {effect: read, flags: {text: -a|--app= --json -r|--remote=}}
  addons: {effect: read, flags: {text: -A|--all -a|--app= --no-wrap -r|--remote=, reveals: --json}}
  addons:info domains:info pg:info releases:output pg:backups:info:
    effect: read
    operands: item
    flags: {text: -a|--app= -r|--remote=}
  addons:plans pipelines:info: {effect: read, operands: item, flags: {text: --json}}
  apps:errors: {effect: read, flags: {text: -a|--app= --dyno --hours= --json -r|--remote= --router}}
  apps|list|apps:list: {effect: read, flags: {text: -A|--all -j|--json -p|--personal -s|--space= -t|--team=}}
  apps:info|info: {effect: read, operands: item, flags: {text: -a|--app= -j|--json -r|--remote= -s|--shell}}
  ? >-
    auth:token authorizations:create authorizations authorizations:info authorizations:rotate clients:create clients
    clients:info clients:rotate config:get config drains git:credentials redis:credentials releases:info ci:config:get
    ci:config pg:backups:url pg:credentials:url spaces:drains:get|drains:get spaces:vpn:config data:pg:credentials:url
  : effect: credentials
  auth:whoami|whoami version: {effect: read}
  buildpacks: {effect: read, flags: {text: -a|--app= -j|--json -r|--remote=}}
  certs maintenance apps:stacks|stack pg:backups pg:backups:schedules:
    effect: read
    flags: {text: -a|--app= -r|--remote=}
  certs:info: {effect: read, flags: {text: -a|--app= --endpoint= --name= -r|--remote= --show-domains}}
  ci: {effect: read, flags: {text: -a|--app= --json -p|--pipeline= -r|--remote= --watch}}
  domains:
    effect: read
    flags:
      text: -a|--app= --columns= -c|--csv --filter= -j|--json --no-wrap -r|--remote= --sort=
      reveals: -x|--extended
  features:info labs:info: {effect: read, operands: item, flags: {text: -a|--app= --json -r|--remote=}}
  keys: {effect: read, flags: {text: --json -l|--long}}
  members: {effect: read, flags: {text: --json --pending -r|--role= -t|--team=}}
  orgs: {effect: read, flags: {text: --enterprise --json}}
  ps: {effect: read, flags: {text: -a|--app= --json --no-wrap -r|--remote=}}
  redis:info: {effect: read, operands: item, flags: {text: -a|--app= -r|--remote=, reveals: -j|--json}}
  releases: {effect: read, flags: {text: -a|--app= -n|--num= -r|--remote=, reveals: --json}}
  spaces: {effect: read, flags: {text: --json -t|--team=}}
  spaces:info spaces:ps: {effect: read, operands: item, flags: {text: --json -s|--space=}}
  certs:auto: {effect: read, flags: {text: -a|--app= -r|--remote= --wait}}
examples:
  allow:
    - heroku apps
    - heroku ps -a shop
    - heroku logs -a shop -n 100
    - heroku releases -a shop
    - heroku apps:info shop
    - heroku pg:info -a shop
  refuse:
    - heroku config -a shop
    - heroku auth:token
    - heroku releases:info v12 -a shop
    - heroku ps restart -a shop
    - heroku ps:scale web=0
    - heroku run bash
    - heroku redis:info --json
