name: docker
summary: Runs and inspects containers
source: docker 29.5.2, compose 5.5.1 and buildx 0.34.1 --help
# A --format template has Go's own functions, and json, split, join, title, lower, upper, pad and truncate. None reads
# the environment or a file.
syntax: pflag
needs: network signals
keys: ~/.docker $DOCKER_CONFIG $DOCKER_CERT_PATH
caches: ~/.docker/buildx $BUILDX_CONFIG
secrets: [login -p|--password=, swarm join --token=]
env:
  uses: >-
    DOCKER_HOST DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS DOCKER_TLS_VERIFY XDG_RUNTIME_DIR BUILDX_CONFIG BUILDX_BUILDER
    COMPOSE_FILE COMPOSE_PATH_SEPARATOR COMPOSE_ENV_FILES
  safe: DOCKER_CONTEXT DOCKER_API_VERSION DOCKER_CLI_HINTS DOCKER_DEFAULT_PLATFORM COMPOSE_PROJECT_NAME COMPOSE_PROFILES
  unsafe: DOCKER_CUSTOM_HEADERS DOCKER_CLI_OTEL_* DOCKER_CLI_PLUGIN_* BUILDKIT_HOST OTEL_*
groups:
  help:
    flags: {text: --help}
    when:
      - {flag: --help, no_operand: '*', effect: read}
  list: {flags: {text: -f|--filter= -q|--quiet, selector: --format=}}
  registry:
    when:
      - {operand: '*[.:A-Z]*/* localhost/*', no_operand: docker.io/*, adds: connects, why: names a registry}
  resources:
    flags:
      text: >-
        --blkio-weight= --cpu-period= --cpu-quota= --cpu-rt-period= --cpu-rt-runtime= -c|--cpu-shares= --cpus=
        --cpuset-cpus= --cpuset-mems= -m|--memory= --memory-reservation= --memory-swap= --pids-limit= --restart=
  process:
    flags:
      text: -d|--detach --detach-keys= -e|--env= -i|--interactive --privileged -t|--tty -u|--user= -w|--workdir=
      file: --env-file=
  exec:
    flags: {chdir: -w|--workdir=, beyond-reach: -d|--detach --privileged}
    when:
      - flag: --env
        not_value: PGPASSWORD=* PGUSER=* PGDATABASE=* MYSQL_PWD=* REDISCLI_AUTH=* TERM=* NO_COLOR=* COLUMNS=* PAGER=cat
        adds: opaque
        why: sets a variable that could change what runs there
      - {flag: --env-file, adds: opaque, why: sets variables that could change what runs there}
  container:
    flags:
      text: >-
        --add-host= --annotation= -a|--attach= --blkio-weight-device= --cap-add= --cap-drop= --cgroup-parent=
        --cgroupns= --device= --device-cgroup-rule= --device-read-bps= --device-read-iops= --device-write-bps=
        --device-write-iops= --dns= --dns-option|--dns-opt= --dns-search= --domainname= --entrypoint= --expose= --gpus=
        --group-add= --health-cmd= --health-interval= --health-retries= --health-start-interval= --health-start-period=
        --health-timeout= -h|--hostname= --init --ip= --ip6= --ipc= --isolation= -l|--label= --link= --link-local-ip=
        --log-driver= --log-opt= --mac-address= --memory-swappiness= --mount= --name= --network|--net=
        --network-alias|--net-alias= --no-healthcheck --oom-kill-disable --oom-score-adj= --pid= --platform=
        -p|--publish= -P|--publish-all --pull= -q|--quiet --read-only --rm --runtime= --security-opt= --shm-size=
        --sig-proxy --stop-signal= --stop-timeout= --storage-opt= --sysctl= --tmpfs= --ulimit= --userns= --uts=
        -v|--volume= --volume-driver= --volumes-from= --cpu-count= --cpu-percent= --disable-content-trust
        --io-maxbandwidth= --io-maxiops= --kernel-memory= --use-api-socket
      file: --label-file=
      writes: --cidfile=
  build:
    flags:
      text: >-
        --add-host= --annotation= --build-arg= --build-context= --cache-from= --cgroup-parent= --force-rm --label=
        --load --network= --no-cache --no-cache-filter= --platform= --progress= --provenance= --pull -q|--quiet --rm
        --sbom= --secret= --shm-size= --ssh= -t|--tag= --target= --ulimit=
      file: -f|--file=
      writes: --cache-to= --iidfile= --metadata-file= -o|--output=
      connects: --push
    when:
      - {flag: --push, also: docker push}
      - {flag: -o, value: '*type=registry* *push=true*', also: docker push}
  compose-files:
    flags: {text: -p|--project-name= --profile=, file: -f|--file= --env-file=, name: --project-directory=}
    when:
      - {flag: --file, value: '*[:@]* *github.com*', adds: connects, why: fetches a project}
      # A project can include others by URL, and an environment file can name the project.
      - {flag: --file, value: '- *dev/* *proc/* *stdin *fd/*', adds: opaque, why: takes the project from a stream}
      - {flag: --env-file, value: '- *dev/* *proc/* *stdin *fd/*', adds: opaque, why: takes settings from a stream}
global: {use: help}
flags:
  text: -c|--context= -D|--debug -l|--log-level= -v|--version --tls --tlsverify
  runs: --config=
  connects: -H|--host=
  opaque: --tlscacert= --tlscert= --tlskey=
when:
  - {flag: --version, effect: read}
commands:
  help: {effect: read, needs: keys signals, operands: text*}
  version: {effect: read, flags: {selector: -f|--format=}}
  inspect:
    effect: read
    operands: item*
    flags: {text: -s|--size --type=, selector: -f|--format=}
    when:
      - {no_flag: --type, also: docker container inspect}
      - {no_flag: --type, also: docker image inspect}
      - {flag: --type, value: container, also: docker container inspect}
      - {flag: --type, value: image, also: docker image inspect}
      - {flag: --type, value: network, also: docker network inspect}
      - {flag: --type, value: volume, also: docker volume inspect}
      - {flag: --type, value: plugin, also: docker plugin inspect}
      - {flag: --type, value: node, also: docker node inspect}
      - {flag: --type, value: service, also: docker service inspect}
      - {flag: --type, value: config, also: docker config inspect}
      - {flag: --type, value: secret, also: docker secret inspect}
  search:
    effect: read
    use: registry
    operands: item
    flags: {text: -f|--filter= --limit= --no-trunc, selector: --format=}
  login: {effect: write, flags: {text: -p|--password= --password-stdin -u|--username=}}
  logout: {effect: write}
  container:
    commands:
      ls|list|ps: {effect: read, use: list, flags: {text: -a|--all -n|--last= -l|--latest --no-trunc -s|--size}}
      inspect:
        also: docker inspect --type=container
        effect: read
        operands: item*
        flags: {text: -s|--size, selector: -f|--format=}
      logs:
        effect: read
        operands: item
        flags: {text: --details -f|--follow --since= -n|--tail= -t|--timestamps --until=}
      stats:
        effect: read
        operands: item*
        flags: {text: -a|--all --no-stream --no-trunc, selector: --format=}
      # The words after the container go to the host's ps, which can print environments.
      top:
        effect: read
        syntax: words
        operands: item
        flags: {text: aux auxf auxww ax axf -aux -e -ef -f -o= -eo=}
        when:
          - {flag: -o|-eo, value: '*env* *[[:space:]]*', adds: reveals, why: may print environments}
          # Given two formats, ps reads the words again as BSD flags, where `e` is the environment.
          - {flag: -e|-ef|-eo -f|-ef -o|-eo, adds: reveals, why: can make ps print environments}
          - {flag: -e|-ef|-eo aux|auxf|auxww|-aux, adds: reveals, why: can make ps print environments}
      diff: {effect: read, operands: item}
      port: {effect: read, operands: item text}
      wait: {effect: read, operands: item*}
      run: {effect: run, syntax: pflag ordered, use: resources process container, operands: item text*}
      create:
        effect: write
        syntax: pflag ordered
        use: resources process container
        operands: item text*
        when:
          - {flag: --privileged, also: docker run}
      exec: {effect: run, syntax: pflag ordered, use: process exec, operands: container far-command*}
      attach: {effect: run, operands: item, flags: {text: --detach-keys= --no-stdin --sig-proxy}}
      start: {effect: write, operands: item*, flags: {text: -a|--attach --detach-keys=, runs: -i|--interactive}}
      stop restart: {effect: write, operands: item*, flags: {text: -s|--signal= -t|--timeout|--time=}}
      kill: {effect: write, operands: item*, flags: {text: -s|--signal=}}
      pause unpause: {effect: write, operands: item*}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force -l|--link -v|--volumes}}
      update: {effect: write, use: resources, operands: item*}
      rename: {effect: write, operands: item text}
      commit: {effect: write, flags: {text: -a|--author= -c|--change= -m|--message= --no-pause}}
      cp:
        effect: write
        operands: tree ref
        flags: {text: -a|--archive -L|--follow-link -q|--quiet}
        when:
          - {operand: '*:.[a-z]* *:id_* *:kubeconfig*', operands: ref ref}
          - {flag: -L, walk: follows-links}
      export: {effect: credentials, operands: item, flags: {writes: -o|--output=}}
      prune: {effect: write, flags: {text: --filter= -f|--force}}
  image:
    commands:
      ls|list: {effect: read, use: list, operands: item, flags: {text: -a|--all --digests --no-trunc --tree}}
      inspect:
        also: docker inspect --type=image
        effect: read
        operands: item*
        flags: {text: --platform=, selector: -f|--format=}
      history:
        effect: read
        operands: item
        flags: {text: -H|--human --no-trunc --platform= -q|--quiet, selector: --format=}
      build: {also: docker buildx build, effect: run, use: build, walk: names, operands: tree}
      pull push: {effect: write, operands: item, flags: {text: -a|--all-tags --platform= -q|--quiet}}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force --no-prune --platform=}}
      load: {effect: write, flags: {text: --platform= -q|--quiet, file: -i|--input=}}
      save: {effect: write, operands: item*, flags: {text: --platform=, writes: -o|--output=}}
      prune: {effect: write, flags: {text: -a|--all --filter= -f|--force}}
      import tag: {effect: write}
  network:
    commands:
      ls|list: {effect: read, use: list, flags: {text: --no-trunc}}
      inspect:
        also: docker inspect --type=network
        effect: read
        operands: item*
        flags: {text: -v|--verbose, selector: -f|--format=}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
      connect create disconnect: {effect: write}
      prune: {effect: write, flags: {text: --filter= -f|--force}}
  volume:
    commands:
      ls|list: {effect: read, use: list, flags: {text: --cluster}}
      inspect: {also: docker inspect --type=volume, effect: read, operands: item*, flags: {selector: -f|--format=}}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
      create update: {effect: write}
      prune: {effect: write, flags: {text: -a|--all --filter= -f|--force}}
  system:
    commands:
      df: {effect: read, flags: {text: -v|--verbose, selector: --format=}}
      events: {effect: read, flags: {text: -f|--filter= --since= --until=, selector: --format=}}
      info: {effect: read, flags: {selector: -f|--format=}}
      prune:
        effect: write
        flags: {text: -a|--all --filter= -f|--force --volumes}
        when:
          - {also: docker container prune}
          - {also: docker image prune}
          - {also: docker network prune}
          - {flag: --volumes, also: docker volume prune}
  context:
    needs: keys signals
    commands:
      ls|list: {effect: read, flags: {text: -q|--quiet, selector: --format=}}
      inspect: {effect: read, operands: item*, flags: {selector: -f|--format=}}
      show: {effect: read}
      export: {effect: credentials, operands: item writes}
      create import update use: {effect: write}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
  manifest:
    commands:
      inspect: {effect: read, use: registry, operands: item, flags: {text: -v|--verbose, opaque: --insecure}}
      annotate create push rm: {effect: write}
  plugin:
    commands:
      ls|list: {effect: read, use: list, flags: {text: --no-trunc}}
      inspect: {also: docker inspect --type=plugin, effect: read, operands: item*, flags: {selector: -f|--format=}}
      enable install upgrade: {effect: run}
      create disable push set: {effect: write}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
  checkpoint:
    commands:
      ls|list: {effect: read, operands: item}
      create rm|remove: {effect: write}
  # Inspecting a secret shows no data.
  config secret:
    commands:
      ls|list: {effect: read, use: list}
      inspect: {effect: read, operands: item*, flags: {text: --pretty, selector: -f|--format=}}
      create: {effect: write}
      rm|remove: {effect: write, operands: item*}
  node:
    commands:
      ls|list: {effect: read, use: list}
      inspect:
        also: docker inspect --type=node
        effect: read
        operands: item*
        flags: {text: --pretty, selector: -f|--format=}
      ps: {effect: read, use: list, operands: item*, flags: {text: --no-resolve --no-trunc}}
      demote promote update: {effect: write}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
  service:
    commands:
      ls|list: {effect: read, use: list}
      inspect:
        also: docker inspect --type=service
        effect: read
        operands: item*
        flags: {text: --pretty, selector: -f|--format=}
      ps: {effect: read, use: list, operands: item*, flags: {text: --no-resolve --no-trunc}}
      logs:
        effect: read
        operands: item
        flags:
          text: --details -f|--follow --no-resolve --no-task-ids --no-trunc --raw --since= -n|--tail= -t|--timestamps
      create: {effect: run, syntax: pflag ordered}
      rm|remove rollback scale: {effect: write, operands: item*, flags: {text: -d|--detach}}
      update: {effect: write}
  stack:
    commands:
      ls|list: {effect: read, flags: {selector: --format=}}
      ps: {effect: read, use: list, operands: item, flags: {text: --no-resolve --no-trunc}}
      services: {effect: read, use: list, operands: item}
      config: {effect: credentials, flags: {text: --skip-interpolation, file: -c|--compose-file=}}
      deploy|up: {effect: run}
      rm|remove|down: {effect: write, operands: item*, flags: {text: -d|--detach}}
  swarm:
    commands:
      join-token unlock-key: {effect: credentials, flags: {text: -q|--quiet, writes: --rotate}}
      ca join unlock: {effect: write}
      update: {effect: write, flags: {reveals: --autolock}}
      leave: {effect: write, flags: {text: -f|--force}}
      init: {effect: credentials}
  buildx|builder:
    global: {flags: {text: --builder= -D|--debug}}
    commands:
      ls: {effect: read, flags: {text: --no-trunc --timeout=, selector: --format=}}
      du: {effect: read, flags: {text: --filter= --timeout= --verbose, selector: --format=}}
      inspect: {effect: read, operands: item, flags: {text: --timeout=, runs: --bootstrap}}
      version: {effect: read}
      history:
        commands:
          ls: {effect: read, flags: {text: --filter= --local --no-trunc, selector: --format=}}
          inspect: {effect: read, operands: item, flags: {selector: --format=}}
          logs: {effect: read, operands: item, flags: {text: --progress=}}
          export import rm: {effect: write}
          open trace: {effect: run}
      imagetools:
        commands:
          inspect: {effect: read, use: registry, operands: item, flags: {text: --raw, selector: --format=}}
          create: {effect: write}
      build|b: {also: docker build, effect: run, use: build, walk: names, operands: tree}
      dap dial-stdio: {effect: run}
      bake|f:
        effect: run
        also: docker build
        flags: {text: --load --no-cache --print --pull --set=, file: -f|--file=, connects: --push}
        when:
          - {flag: --push, also: docker push}
      create stop use: {effect: write}
      rm: {effect: write, operands: item*, flags: {text: --all-inactive -f|--force --keep-daemon --keep-state}}
      prune: {effect: write, flags: {text: -a|--all --filter= -f|--force --keep-storage=}}
  compose:
    also: docker-compose
    use: compose-files
    flags: {text: --all-resources --ansi= --compatibility --parallel= --progress=}
    global: {flags: {text: --dry-run}}
    commands:
      ls: {effect: read, flags: {text: -a|--all --filter= -q|--quiet, selector: --format=}}
      ps:
        effect: read
        operands: item*
        flags:
          text: -a|--all --filter= --no-trunc --orphans -q|--quiet --services --status=
          selector: --format=
      logs:
        effect: read
        operands: item*
        flags: {text: -f|--follow --index= --no-color --no-log-prefix --since= -n|--tail= -t|--timestamps --until=}
      events: {effect: read, operands: item*, flags: {text: --json --since= --until=}}
      images volumes: {effect: read, operands: item*, flags: {text: -q|--quiet, selector: --format=}}
      port: {effect: read, operands: item text, flags: {text: --index= --protocol=}}
      stats:
        effect: read
        operands: item*
        flags: {text: -a|--all --no-stream --no-trunc, selector: --format=}
      top: {effect: read, operands: item*}
      wait: {effect: read, operands: item*, flags: {writes: --down-project}}
      version: {effect: read, flags: {text: --short, selector: -f|--format=}}
      # The whole configuration holds the values from .env and every env_file.
      config|convert:  # `convert` is its other name in Compose 2
        effect: credentials
        operands: item*
        flags:
          text: >-
            --format= --hash= --images --models --networks --no-consistency --no-env-resolution --no-interpolate
            --no-normalize --no-path-resolution --profiles -q|--quiet --services --variables --volumes
          writes: -o|--output= --lock-image-digests
          reveals: --environment
          connects: --resolve-image-digests
        when:
          - {flag: --images|--models|--networks|--profiles|--quiet|--services|--volumes, effect: read}
      up:
        effect: run
        operands: item*
        flags:
          text: >-
            --abort-on-container-exit --abort-on-container-failure --always-recreate-deps --attach=
            --attach-dependencies --build -d|--detach --exit-code-from= --force-recreate --no-attach= --no-build
            --no-color --no-deps --no-log-prefix --no-recreate --no-start --pull= --quiet-build --quiet-pull
            --remove-orphans -V|--renew-anon-volumes --scale= -t|--timeout= --timestamps --wait --wait-timeout=
            -w|--watch -y|--yes
      exec:
        effect: run
        syntax: pflag ordered
        use: exec
        operands: container far-command*
        flags: {text: -e|--env= --index= -T|--no-tty|--no-TTY -u|--user= -i|--interactive -t|--tty}
      run:
        effect: run
        syntax: pflag ordered
        operands: item text*
        flags:
          text: >-
            --build --cap-add= --cap-drop= -d|--detach --entrypoint= -e|--env= -i|--interactive -l|--label= --name=
            --no-deps -T|--no-tty|--no-TTY -p|--publish= --pull= -q|--quiet --remove-orphans --rm -P|--service-ports
            --use-aliases -u|--user= -v|--volume|--volumes= -w|--workdir= --quiet-build --quiet-pull -t|--tty
          file: --env-from-file=
      build:
        effect: run
        operands: item*
        flags: {text: --build-arg= --no-cache --pull -q|--quiet, connects: --push}
        when:
          - {flag: --push, also: docker push}
      attach bridge watch: {effect: run}
      down: {effect: write, operands: item*, flags: {text: --remove-orphans --rmi= -t|--timeout= -v|--volumes|--volume}}
      restart stop: {effect: write, operands: item*, flags: {text: --no-deps -t|--timeout=}}
      start: {effect: write, operands: item*, flags: {text: --wait --wait-timeout=}}
      kill: {effect: write, operands: item*, flags: {text: --remove-orphans -s|--signal=}}
      rm: {effect: write, operands: item*, flags: {text: -f|--force -s|--stop -v|--volumes}}
      create pause pull scale unpause: {effect: write, operands: item*}
      push: {effect: write, also: docker push, operands: item*}
      commit cp export publish: {effect: write}
  ps: {same_as: container ls}
  images: {same_as: image ls}
  rmi: {same_as: image rm}
  bake: {same_as: buildx bake}
  attach: {same_as: container attach}
  commit: {same_as: container commit}
  cp: {same_as: container cp}
  create: {same_as: container create}
  diff: {same_as: container diff}
  exec: {same_as: container exec}
  export: {same_as: container export}
  kill: {same_as: container kill}
  logs: {same_as: container logs}
  pause: {same_as: container pause}
  port: {same_as: container port}
  rename: {same_as: container rename}
  restart: {same_as: container restart}
  rm: {same_as: container rm}
  run: {same_as: container run}
  start: {same_as: container start}
  stats: {same_as: container stats}
  stop: {same_as: container stop}
  top: {same_as: container top}
  unpause: {same_as: container unpause}
  update: {same_as: container update}
  wait: {same_as: container wait}
  build: {same_as: image build}
  history: {same_as: image history}
  import: {same_as: image import}
  load: {same_as: image load}
  pull: {same_as: image pull}
  push: {same_as: image push}
  save: {same_as: image save}
  tag: {same_as: image tag}
  events: {same_as: system events}
  info: {same_as: system info}
examples:
  allow:
    - docker ps -a --format '{{.Names}} {{.Status}}'
    - docker --context prod container ls -qf status=exited
    - docker logs --tail 100 -t web
    - docker logs web --since=1h
    - docker inspect -f '{{.State.Health.Status}}' web db
    - docker stats --no-stream
    - docker top web aux
    - docker top web -eo pid,rss,comm
    - docker images --digests
    - docker network inspect bridge
    - docker system df -v
    - docker service ps web --no-trunc
    - docker manifest inspect nginx:1.27
    - docker buildx ls
    - docker compose -f deploy/compose.yaml -p shop logs -f --tail 50 web
    - docker compose ps -a
    - docker compose config --services
    - docker compose config -q
    - docker run --help
    - docker --version
    - docker top web -eo pid,args
    - docker top web -ef
    - docker inspect -f '{{.State.Status}}' web
  refuse:
    - docker rm -f web
    - docker -l ps rm web
    - docker run alpine --help
    - docker run -h --help alpine
    - docker exec web ls
    - docker -H ssh://example.com ps
    - DOCKER_HOST=tcp://example.com docker ps
    - docker --config ./dir ps
    - docker some-plugin --help
    - docker top web auxe
    - docker top web -o pid,environ
    - docker cp web:/etc/shadow -
    - docker export web
    - docker swarm join-token worker
    - docker context export prod -
    - docker manifest inspect example.com/app
    - docker search example.com:5000/app
    - docker buildx inspect --bootstrap
    - docker compose up -d
    - docker compose config
    - docker compose config --services=false
    - docker compose config -q -o out.yaml
    - docker compose config --services --environment
    - docker compose wait web --down-project
    - docker compose -f https://example.com/app.git ps
    - docker compose -f - ps
    - docker compose -f /home/user/.aws/credentials ps
    - docker top web -ef -o pid,args
    - docker top web -f -eo pid,args
    - docker top web -aux -e
    - docker top web aux -ef
    - docker inspect -f '{{index .Config.Labels "db_password"}}' web
    - docker swarm init
    - docker compose convert
