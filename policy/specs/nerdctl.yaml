name: nerdctl
summary: Runs and inspects containerd containers
source: containerd/nerdctl, docs/command-reference.md at 0192ab3, container_run.go at 863457d, compose_run.go at 05074f8
also: docker
# Like docker's, a --format template has only functions that reshape text.
syntax: pflag
needs: network
keys: ~/.docker $DOCKER_CONFIG
caches: /var/lib/nerdctl ~/.local/share/nerdctl
secrets: [login -p|--password=]
env:
  uses: >-
    CONTAINERD_ADDRESS CONTAINERD_NAMESPACE CONTAINERD_SNAPSHOTTER NERDCTL_TOML CNI_PATH NETCONFPATH DOCKER_CONFIG
    XDG_RUNTIME_DIR COMPOSE_FILE
global:
  use: docker/help
  flags:
    text: --namespace= --snapshotter= --cgroup-manager=
    writes: --data-root=
    runs: --cni-path= --cni-netconfpath=
    connects: --address=
    opaque: --insecure-registry
flags: {text: -n= --version, connects: -a|-H|--host=}
when:
  - {flag: --version, effect: read}
groups:
  inspect:
    flags: {text: --mode= --size, selector: -f|--format=}
    when:
      - {flag: -n|--namespace, value: k8s.io, adds: reveals, why: prints the Secrets in a pod's environment}
  container:
    flags:
      text: >-
        --cgroup-conf= --cosign-key= --init-binary= --ipfs-address= --rdt-class= --rootfs --systemd= --umask= --verify=
      writes: --pidfile=
commands:
  help: {effect: read, operands: text*}
  version: {effect: read, flags: {selector: -f|--format=}}
  inspect:
    effect: read
    use: inspect
    operands: item*
    flags: {text: --type=}
    when:
      - {no_flag: --type, also: nerdctl container inspect}
      - {flag: --type, value: container, also: nerdctl container inspect}
      - {no_flag: --type, also: nerdctl image inspect}
      - {flag: --type, value: image, also: nerdctl image inspect}
  logout: {effect: write}
  login: {like: docker login}
  container:
    commands:
      ls|list: {effect: read, use: docker/list, flags: {text: -a|--all -n|--last= -l|--latest --no-trunc -s|--size}}
      inspect: {also: nerdctl inspect --type=container, effect: read, use: inspect, operands: item*}
      logs: {effect: read, operands: item, flags: {text: -f|--follow --since= -n|--tail= -t|--timestamps --until=}}
      stats:
        effect: read
        operands: item*
        flags: {text: -a|--all --no-stream --no-trunc, selector: --format=}
      diff top: {effect: read, operands: item}
      port: {effect: read, operands: item text}
      wait: {effect: read, operands: item*}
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
      exec: {effect: run, syntax: pflag ordered, use: docker/process docker/exec, operands: container far-command*}
      attach: {effect: run, operands: item}
      stop restart: {effect: write, operands: item*, flags: {text: -t|--time=}}
      kill: {effect: write, operands: item*, flags: {text: -s|--signal=}}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force -v|--volumes}}
      pause start unpause update: {effect: write, operands: item*}
      commit rename: {effect: write}
      prune: {like: docker container prune}
      cp: {like: docker container cp}
  image:
    commands:
      ls|list:
        effect: read
        use: docker/list
        operands: item
        flags: {text: -a|--all --digests -n= --names --no-trunc}
      inspect:
        also: nerdctl inspect --type=image
        effect: read
        operands: item*
        flags: {text: --mode= --platform=, selector: -f|--format=}
      history:
        effect: read
        operands: item
        flags: {text: -H|--human --no-trunc -q|--quiet, selector: --format=}
      build: {effect: run, use: docker/build, operands: tree}
      rm|remove: {effect: write, operands: item*, flags: {text: --async -f|--force}}
      convert decrypt encrypt load pull push save tag: {effect: write}
      prune: {like: docker image prune}
  network:
    commands:
      ls: {effect: read, flags: {text: -q|--quiet, selector: --format=}}
      inspect: {effect: read, operands: item*, flags: {text: --mode=, selector: -f|--format=}}
      create: {effect: write}
      prune: {like: docker network prune}
      rm|remove: {effect: write, operands: item*}
  volume:
    commands:
      ls: {effect: read, use: docker/list, flags: {text: --size}}
      inspect: {effect: read, operands: item*, flags: {text: --size, selector: -f|--format=}}
      create: {effect: write}
      prune: {like: docker volume prune}
      rm|remove: {effect: write, operands: item*, flags: {text: -f|--force}}
  namespace:
    commands:
      ls: {effect: read, flags: {text: -q|--quiet}}
      inspect: {effect: read, operands: item*}
      create remove update: {effect: write}
  apparmor:
    commands:
      ls: {effect: read, flags: {text: -q|--quiet, selector: --format=}}
      inspect: {effect: read}
      load unload: {effect: write}
  system:
    commands:
      events: {effect: read, flags: {text: -f|--filter=, selector: --format=}}
      info: {effect: read, flags: {text: --mode=, selector: -f|--format=}}
      prune:
        effect: write
        flags: {text: -a|--all -f|--force --volumes}
        when:
          - {also: nerdctl container prune}
          - {also: nerdctl image prune}
          - {also: nerdctl network prune}
          - {flag: --volumes, also: nerdctl volume prune}
  builder:
    commands:
      debug: {effect: run}
      prune: {effect: write}
  compose:
    use: docker/compose-files
    commands:
      ps:
        effect: read
        operands: item*
        flags: {text: -a|--all --filter= -q|--quiet --services --status=, selector: --format=}
      logs: {effect: read, operands: item*, flags: {text: --no-color --no-log-prefix --tail= --timestamps}}
      images: {effect: read, operands: item*, flags: {text: -q|--quiet}}
      port: {effect: read, operands: item text, flags: {text: --index= --protocol=}}
      top: {effect: read, operands: item*}
      version: {effect: read, flags: {text: --short, selector: -f|--format=}}
      config:
        effect: credentials
        flags: {text: --hash= -q|--quiet --services --volumes}
        when:
          - {flag: --quiet|--services|--volumes, effect: read}
      build: {like: docker compose build}
      run: {like: docker compose run, flags: {text: -p|--project-name= --publish=}}
      exec: {like: docker compose exec}
      up: {like: docker compose up}
      cp create kill pause pull push restart start stop unpause: {effect: write}
      rm: {like: docker compose rm}
      down: {like: docker compose down}
  ps: {same_as: container ls}
  images: {same_as: image ls}
  rmi: {same_as: image rm}
  attach: {same_as: container attach}
  commit: {same_as: container commit}
  cp: {same_as: container cp}
  create: {same_as: container create}
  diff: {same_as: container diff}
  exec: {same_as: container exec}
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
  load: {same_as: image load}
  pull: {same_as: image pull}
  push: {same_as: image push}
  save: {same_as: image save}
  tag: {same_as: image tag}
  events: {same_as: system events}
  info: {same_as: system info}
examples:
  allow:
    - nerdctl -n k8s.io ps -a
    - nerdctl --namespace k8s.io images
    - nerdctl images -n k8s.io
    - nerdctl logs -n 50 web
    - nerdctl inspect web
    - nerdctl namespace ls
    - nerdctl compose ps
  refuse:
    - nerdctl -n ps rm web
    - nerdctl -n k8s.io inspect 3f2a
    - nerdctl container inspect --namespace=k8s.io 3f2a
    - CONTAINERD_NAMESPACE=k8s.io nerdctl inspect 3f2a
    - nerdctl -a /tmp/other.sock ps
    - nerdctl --cni-path . network ls
    - nerdctl compose config
    - nerdctl run alpine --help
