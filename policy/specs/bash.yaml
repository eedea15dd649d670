name: bash
summary: The GNU shell
source: GNU bash 5.2.15, bash --help and help set
syntax: exact ordered
effect: run
local: true
input: script
operands: file text*
flags:
  text: -c -s -e -u -x -v -n -l|--login --noprofile --norc -o= --help --version
  runs: --rcfile|--init-file= -i
when:
  - {flag: -c, effect: read, operands: script text*}
  - {flag: --help|--version, no_operand: "*", effect: read}
  - {flag: -s, no_flag: -c, operands: text*}
  - {flag: -o, not_value: pipefail errexit nounset xtrace, adds: opaque, why: changes how the script is read}
  - {flag: -l, adds: opaque, why: runs the login profiles first}
  - {flag: -n, no_flag: -c -i -l, no_operand: '+* -*', effect: read}  # a later +n would run the script
examples:
  allow: ["bash -c 'ls | wc -l'", "bash -eo pipefail -c 'kubectl get pods'", bash --version, bash -n deploy.sh]
  refuse:
    - bash
    - bash run.sh
    - "bash -c 'touch x'"
    - "bash -c '\"$@\"' _ rm x"
    - "bash -O extglob -c ls"
    - "bash -c +o ls 'rm x'"
    - bash -n +n run.sh
    - bash run.sh -n
    - bash -n .env
    - bash -in run.sh
