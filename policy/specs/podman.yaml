name: podman
summary: Runs and inspects containers and pods
source: podman 5.8.2 --help
also: docker
# Like docker's, a --format template has only functions that reshape text.
syntax: pflag
# It has no daemon: even a read takes locks in its storage and joins the namespaces of another process.
needs: namespaces signals
keys: ~/.config/containers ~/.docker $REGISTRY_AUTH_FILE /run/containers
caches: ~/.local/share/containers /var/lib/containers /run/containers /run/libpod
secrets: [login -p|--password=, --creds=, --decryption-key=]
env:
  uses: >-
    CONTAINER_HOST CONTAINER_SSHKEY CONTAINERS_* REGISTRY_AUTH_FILE STORAGE_DRIVER STORAGE_OPTS XDG_CONFIG_HOME
    XDG_DATA_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS COMPOSE_FILE COMPOSE_ENV_FILES
  safe: CONTAINER_CONNECTION COMPOSE_PROJECT_NAME COMPOSE_PROFILES
  unsafe: PODMAN_*
groups:
  latest: {flags: {text: -l|--latest}}
  all: {flags: {text: -a|--all -l|--latest}}
  logs: {flags: {text: --color -f|--follow -l|--latest -n|--names --since= --tail= -t|--timestamps --until=}}
  login: {flags: {opaque: --authfile= --cert-dir= --creds= --tls-verify}}
  container:
    flags:
      text: >-
        --arch= --os= --pod= --replace --rmi --secret= --systemd= --timeout= --tz= --uidmap= --gidmap= --cgroup-conf=
        --cgroups= --chrootdirs= --creds= --decryption-key= --env-host --env-merge= --group-entry=
        --health-log-destination= --health-max-log-count= --health-max-log-size= --health-on-failure=
        --health-startup-cmd= --health-startup-interval= --health-startup-retries= --health-startup-success=
        --health-startup-timeout= --hosts-file= --hostuser= --http-proxy --image-volume= --init-ctr= --init-path=
        --no-hostname --no-hosts --passwd --passwd-entry= --personality= --pod-id-file= --preserve-fd= --preserve-fds=
        --rdt-class= --read-only-tmpfs --requires= --retry= --retry-delay= --rootfs --sdnotify= --seccomp-policy=
        --shm-size-systemd= --subgidname= --subuidname= --tls-verify --umask= --unsetenv= --unsetenv-all --variant=
      name: --authfile= --cert-dir=
      writes: --conmon-pidfile= --pidfile=
global:
  use: docker/help
  flags:
    text: --log-level=
    writes: --imagestore= --root= --runroot= --tmpdir= --volumepath= --syslog
    runs: >-
      --cdi-spec-dir= --conmon= --hooks-dir= --network-cmd-path= --network-config-dir= --runtime-flag= --storage-driver=
    opaque: --cgroup-manager= --events-backend= --ssh= --transient-store
flags:
  text: -c|--connection= -r|--remote -v|--version
  writes: --out=
  runs: --config= --module= --runtime= --storage-opt=
  connects: --url=
  opaque: --identity= --tls-ca= --tls-cert= --tls-key=
when:
  - {flag: --version, effect: read}
commands:
  help: {effect: read, operands: text*}
  version: {effect: read, flags: {selector: -f|--format=}}
  inspect:
    effect: read
    use: latest
    operands: item*
    flags: {text: -s|--size -t|--type=, selector: -f|--format=}
    when:
      - {no_flag: --type, also: podman container inspect}
      - {flag: --type, value: container, also: podman container inspect}
      - {no_flag: --type, also: podman image inspect}
      - {flag: --type, value: image, also: podman image inspect}
  diff: {effect: read, use: latest, operands: item item, flags: {selector: --format=}}
  login: {effect: write, flags: {text: -p|--password= --password-stdin -u|--username=}}
  logout: {effect: write}
  auto-update unshare: {effect: run, syntax: pflag ordered}
  compose: {like: docker compose}
  container:
    commands:
      ls|list|ps:
        effect: read
        use: docker/list all
        flags:
          text: --external -n|--last= --no-trunc --noheading --ns -p|--pod -s|--size --sort= -w|--watch=
          writes: --sync
      inspect:
        also: podman inspect --type=container
        effect: read
        use: latest
        operands: item*
        flags: {text: -s|--size, selector: -f|--format=}
      logs: {effect: read, use: logs, operands: item*}
      stats:
        effect: read
        use: all
        operands: item*
        flags: {text: -i|--interval= --no-reset --no-stream --no-trunc, selector: --format=}
      # Further operands can make it start ps in the container.
      top: {effect: read, syntax: pflag ordered, operands: item}
      diff: {effect: read, use: latest, operands: item item, flags: {selector: --format=}}
      exists: {effect: read, operands: item, flags: {text: --external}}
      port: {effect: read, use: all, operands: item text}
      wait:
        effect: read
        use: latest
        operands: item*
        flags: {text: --condition= --exit-first-match --ignore -i|--interval=}
      run:
        effect: run
        syntax: pflag ordered
        use: docker/resources docker/process docker/container container
        operands: item text*
      create:
        effect: write
        syntax: pflag ordered
        use: docker/resources docker/process docker/container container
        operands: item text*
        when:
          - {flag: --privileged, also: podman run}
      exec:
        effect: run
        syntax: pflag ordered
        use: docker/process docker/exec latest
        operands: container far-command*
        flags: {text: --preserve-fd= --preserve-fds=}
        when:
          - {flag: --latest, operands: far-command*}
      attach runlabel: {effect: run}
      start: {effect: write, use: latest, operands: item*, flags: {text: --all -a|--attach, runs: -i|--interactive}}
      stop restart: {effect: write, use: all, operands: item*, flags: {text: -f|--filter= -t|--time=}}
      kill: {effect: write, use: all, operands: item*, flags: {text: -s|--signal=}}
      rm:
        effect: write
        use: all
        operands: item*
        flags: {text: --depend --filter= -f|--force -i|--ignore -t|--time= -v|--volumes}
      checkpoint cleanup init mount pause restore unmount|umount unpause: {effect: write, use: all, operands: item*}
      update: {effect: write, use: docker/resources, operands: item}
      export: {effect: credentials, operands: item, flags: {writes: -o|--output=}}
      clone commit rename: {effect: write}
      prune: {like: docker container prune}
      cp: {like: docker container cp}
  image:
    commands:
      ls|list:
        effect: read
        use: docker/list
        operands: item
        flags: {text: -a|--all --digests --history --no-trunc -n|--noheading --sort=}
      inspect: {also: podman inspect --type=image, effect: read, operands: item*, flags: {selector: -f|--format=}}
      history:
        effect: read
        operands: item
        flags: {text: -H|--human --no-trunc -q|--quiet, selector: --format=}
      diff: {effect: read, operands: item item, flags: {selector: --format=}}
      exists: {effect: read, operands: item}
      tree: {effect: read, operands: item, flags: {text: --whatrequires}}
      search:
        effect: read
        use: docker/registry login
        operands: item
        flags: {text: --compatible -f|--filter= --limit= --list-tags --no-trunc, selector: --format=}
      trust:
        commands:
          show: {effect: read, operands: item, flags: {text: -j|--json -n|--noheading --raw}}
          set: {effect: write}
      build:
        effect: run
        walk: names
        operands: tree
        flags: {text: --build-arg= --layers --no-cache --platform= -q|--quiet -t|--tag= --target=, file: -f|--file=}
      pull: {effect: write, use: login, operands: item*, flags: {text: -a|--all-tags --platform= -q|--quiet}}
      rm: {effect: write, operands: item*, flags: {text: -a|--all -f|--force -i|--ignore --no-prune}}
      import load mount push save scp sign tag unmount|umount untag: {effect: write}
      prune: {like: docker image prune}
  pod:
    commands:
      ps|ls|list:
        effect: read
        use: docker/list latest
        flags: {text: --ctr-ids --ctr-names --ctr-status --no-trunc -n|--noheading --ns --sort=}
      inspect: {effect: read, use: latest, operands: item*, flags: {selector: -f|--format=}}
      logs: {effect: read, use: logs, operands: item, flags: {text: -c|--container=}}
      stats:
        effect: read
        use: all
        operands: item*
        flags: {text: --no-reset --no-stream, selector: --format=}
      exists top: {effect: read, operands: item}
      kill pause restart start unpause: {effect: write, use: all, operands: item*}
      stop: {effect: write, use: all, operands: item*, flags: {text: -i|--ignore -t|--time=}}
      rm: {effect: write, use: all, operands: item*, flags: {text: -f|--force -i|--ignore -t|--time=}}
      clone create prune: {effect: write}
  network:
    commands:
      ls|list: {effect: read, use: docker/list, flags: {text: --no-trunc -n|--noheading}}
      inspect: {effect: read, operands: item*, flags: {selector: -f|--format=}}
      exists: {effect: read, operands: item}
      connect create disconnect reload update: {effect: write}
      prune: {like: docker network prune}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
  volume:
    commands:
      ls|list: {effect: read, use: docker/list, flags: {text: -n|--noheading}}
      inspect: {effect: read, operands: item*, flags: {text: -a|--all, selector: -f|--format=}}
      exists: {effect: read, operands: item}
      export: {effect: credentials, operands: item, flags: {writes: -o|--output=}}
      create import mount reload unmount: {effect: write}
      prune: {like: docker volume prune}
      rm|remove: {effect: write, operands: item*, flags: {text: -a|--all -f|--force}}
  secret:
    commands:
      ls|list: {effect: read, use: docker/list, flags: {text: -n|--noheading}}
      inspect:
        effect: read
        operands: item*
        flags: {text: --pretty, reveals: --showsecret, selector: -f|--format=}
      exists: {effect: read, operands: item}
      create: {effect: write}
      rm: {effect: write, operands: item*, flags: {text: -a|--all -i|--ignore}}
  system:
    commands:
      df: {effect: read, flags: {text: -v|--verbose, selector: --format=}}
      events:
        effect: read
        flags: {text: -f|--filter= --no-trunc --since= --stream --until=, selector: --format=}
      info: {effect: read, flags: {selector: -f|--format=}}
      check: {effect: read, flags: {text: -m|--max= -q|--quick, writes: -f|--force -r|--repair}}
      connection:
        commands:
          list|ls: {effect: read, flags: {text: -q|--quiet, selector: -f|--format=}}
          add default remove|rm rename|mv: {effect: write}
      migrate renumber reset: {effect: write}
      prune:
        effect: write
        flags: {text: -a|--all --filter= -f|--force --volumes}
        when:
          - {also: podman container prune}
          - {also: podman image prune}
          - {also: podman network prune}
          - {flag: --volumes, also: podman volume prune}
      service: {effect: run}
  machine:
    commands:
      list|ls: {effect: read, flags: {text: --all-providers -n|--noheading -q|--quiet, selector: --format=}}
      info: {effect: read, flags: {selector: -f|--format=}}
      inspect: {effect: read, operands: item*, flags: {selector: --format=}}
      ssh: {effect: run, syntax: pflag ordered}
      cp init os reset rm set start stop: {effect: write}
  manifest:
    commands:
      exists: {effect: read, operands: item}
      inspect: {effect: network, use: docker/registry login, operands: item}
      add annotate create push remove rm: {effect: write}
  artifact:
    commands:
      ls|list: {effect: read, flags: {text: --no-trunc -n|--noheading, selector: --format=}}
      inspect: {effect: read, operands: item, flags: {selector: -f|--format=}}
      add extract pull push rm|remove: {effect: write}
  quadlet:
    commands:
      list: {effect: read, flags: {text: -f|--filter=, selector: --format=}}
      print|cat: {effect: read, operands: file}
      install rm: {effect: write}
  farm:
    commands:
      list|ls: {effect: read, flags: {selector: --format=}}
      build: {effect: run}
      create remove|rm update: {effect: write}
  kube:
    commands:
      generate:
        effect: read
        operands: item*
        flags: {text: --podman-only -r|--replicas= -s|--service -t|--type=, writes: -f|--filename=}
      apply down: {effect: write}
      play: {effect: run}
  generate:
    commands:
      kube: {same_as: kube generate}
      spec: {effect: read, operands: item, flags: {text: -c|--compact -n|--name, writes: -f|--filename=}}
      systemd:
        effect: read
        operands: item
        flags:
          text: >-
            --after= --container-prefix= -n|--name --new --no-header --pod-prefix= --requires= --restart-policy=
            --restart-sec= --separator= --start-timeout= --stop-timeout= --template --wants=
          writes: -f|--files
          reveals: -e|--env=
          selector: --format=
  healthcheck:
    commands:
      run: {effect: run, operands: item}
  ps: {same_as: container ls}
  images: {same_as: image ls}
  rmi: {same_as: image rm}
  init: {same_as: container init}
  mount: {same_as: container mount}
  unmount|umount: {same_as: container unmount}
  search: {same_as: image search}
  untag: {same_as: image untag}
  attach: {same_as: container attach}
  commit: {same_as: container commit}
  cp: {same_as: container cp}
  create: {same_as: container create}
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
    - podman ps -a --pod
    - podman logs --tail 50 web
    - podman inspect web --format '{{.State.Status}}'
    - podman images --sort size
    - podman pod ps --ctr-names
    - podman stats --no-stream
    - podman system df
    - podman secret inspect db
    - podman compose ps
    - podman run --help
  refuse:
    - podman rm -a
    - podman --out ps.txt ps
    - podman --url ssh://example.com ps
    - podman --runtime ./x ps
    - podman ps --root /tmp/store
    - podman top web aux
    - podman secret inspect --showsecret db
    - podman system check --repair
    - podman generate systemd --files web
    - podman healthcheck run web
    - podman unshare ls --help
    - podman search example.com/app
    - CONTAINERS_CONF=./x.conf podman ps
    - podman inspect --format '{{.Config.Labels.token}}' web
