name: crictl
summary: Inspects a Kubernetes node's container runtime
source: >-
  kubernetes-sigs/cri-tools, several revisions of cmd/crictl (main, container, container_stats, sandbox, image, logs,
  info, config)
syntax: go ordered
needs: local
secrets: [--creds|-creds=, --auth|-auth=]
env: {uses: CRI_CONFIG_FILE CONTAINER_RUNTIME_ENDPOINT IMAGE_SERVICE_ENDPOINT}
groups:
  # A template has Go's own functions, and json, title, lower and upper.
  status: {flags: {text: -o|-output= -q|-quiet, selector: -template=}}
  filters: {flags: {text: -label= -n|-last= -l|-latest -name= -namespace= -s|-state=}}
global:
  flags: {text: -h|-help}
  when:
    - {flag: -help, no_operand: '*', effect: read}
flags:
  text: -r|-runtime-endpoint= -i|-image-endpoint= -t|-timeout= -v|-version
  reveals: -D|-debug
  connects: -c|-config=
when:
  - {flag: -version, effect: read}
  - flag: -runtime-endpoint|-image-endpoint
    not_value: >-
      unix:///run/containerd/containerd.sock unix:///var/run/containerd/containerd.sock
      unix:///run/k3s/containerd/containerd.sock unix:///run/crio/crio.sock unix:///var/run/crio/crio.sock
      unix:///run/cri-dockerd.sock unix:///var/run/cri-dockerd.sock
    adds: connects
    why: is not a runtime's usual socket
commands:
  version: {effect: read}
  help: {effect: read, operands: text}
  ps:
    effect: read
    use: filters
    flags:
      text: -a|-all -aq -qa -id= -image= -no-trunc -o|-output= -p|-pod= -q|-quiet -r|-resolve-image-path -v|-verbose
  pods: {effect: read, use: filters, flags: {text: -id= -no-trunc -o|-output= -q|-quiet -v|-verbose}}
  images|image|img: {effect: read, operands: item, flags: {text: -digests -no-trunc -o|-output= -q|-quiet -v|-verbose}}
  # Flags after the container are ignored.
  logs:
    effect: read
    operands: item text*
    flags: {text: -f|-follow -limit-bytes= -p|-previous -since= -tail= -t|-timestamps}
  stats: {effect: read, operands: item, flags: {text: -a|-all -id= -label= -o|-output= -p|-pod= -s|-seconds= -w|-watch}}
  statsp: {effect: read, operands: item, flags: {text: -id= -label= -o|-output= -s|-seconds= -w|-watch}}
  inspecti inspectp: {effect: read, use: status, operands: item*}
  imagefsinfo: {effect: read, use: status}
  # The verbose part holds the container's environment, with its Secrets filled in.
  inspect:
    effect: read
    use: status filters
    operands: item*
    flags: {text: -a|-all -image= -p|-pod=}
    when:
      - {no_flag: -quiet -template, adds: reveals, why: prints the container's environment unless given -q}
      - {no_flag: -quiet -output, flag: -template, adds: reveals, why: is ignored without -o go-template}
      - {no_flag: -quiet, flag: -output, not_value: go-template, adds: reveals, why: prints the container's environment}
      - no_flag: -quiet
        flag: -template
        not_value: '{{.info.pid}} {{.status.state}} {{.status.reason}} {{.status.exitCode}} {{.status.logPath}}'
        adds: reveals
        why: may print the container's environment
  info:
    effect: read
    use: status
    when:
      - no_flag: -quiet
        adds: reveals
        why: prints the registry passwords in containerd's configuration unless given -q
  # Even --get creates the file if it is missing.
  config: {effect: write, flags: {text: -get= -list -set=}}
  exec:
    effect: run
    operands: container far-command*
    flags: {text: -i|-interactive -t|-tty -it -s|-sync -timeout=}
  attach run runp: {effect: run}
  port-forward: {effect: network}
  stop: {effect: write, operands: item*, flags: {text: -a|-all -t|-timeout=}}
  rm rmp: {effect: write, operands: item*, flags: {text: -a|-all -f|-force}}
  checkpoint pull rmi start stopp update: {effect: write, operands: item*}
  create: {effect: write}
examples:
  allow:
    - crictl ps -a --name etcd
    - crictl --runtime-endpoint unix:///run/containerd/containerd.sock pods --namespace kube-system
    - crictl logs --tail=100 3f2a
    - crictl images
    - crictl stats -o json
    - crictl inspectp 3f2a
    - crictl inspect -q 3f2a
    - crictl inspect -o go-template --template '{{.info.pid}}' 3f2a
    - crictl info -q
  refuse:
    - crictl inspect 3f2a
    - crictl inspect 3f2a -q
    - crictl inspect -q=false 3f2a
    - crictl inspect --template '{{.info.pid}}' 3f2a
    - crictl inspect -o go-template --template '{{.info}}' 3f2a
    - crictl info
    - crictl -r tcp://example.com:1234 ps
    - crictl -t ps rm 3f2a
    - crictl rmi --prune
    - crictl exec 3f2a ls --help
