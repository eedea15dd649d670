name: yq
summary: Queries YAML and other structured files
source: mikefarah's yq 4.53.2 --help
# A Python program of the same name wraps jq. What is listed is safe in both: there -f reads a program file, and
# an `i` anywhere in a short flag's word edits in place.
syntax: pflag
effect: read
local: true
operands: yq file*
global:
  flags:
    text: >-
      -C|--colors -M|--no-colors -e|--exit-status -N|--no-doc -0|--nul-output -n|--null-input -P|--prettyPrint
      -r|--unwrapScalar -c|--yaml-compact-seq-indent -I|--indent= -o|--output-format= -p|--input-format= -y -Y -j
      --csv-auto-parse --tsv-auto-parse --header-preprocess --properties-array-brackets --security-disable-env-ops
      --security-disable-file-ops --xml-skip-directives --xml-skip-proc-inst --xml-strict-mode
      --yaml-fix-merge-anchor-to-spec -h|--help -V|--version
    writes: -i|--inplace|--in-place -s|--split-exp= --split-exp-file=
    runs: --security-enable-system-operator
    opaque: --from-file= --expression= -f|--front-matter=
  when:
    - {flag: -I, value: '*[!0-9]*', adds: opaque, why: is not a number}
    - {flag: -o, not_value: auto a yaml y json j props p csv c tsv t xml x toml shell s, adds: opaque, why: is unusual}
    - {flag: -p, not_value: auto a yaml y json j props p csv c tsv t xml x toml, adds: opaque, why: is unusual}
    # The first operand is a file if one has that name. Plain words make a harmless expression, so they are checked as
    # files. Beside any other expression, what looks like a protected path is refused.
    - {no_operand: '*[!a-zA-Z0-9_./-]* *env* *load* *eval* *system* *module*', operands: file*}
    - operand: '.env .env.* */.[a-zA-Z]* .[a-z]*/[a-zA-Z]* /proc/* */run/* */etc/shadow* */etc/kubernetes/*.conf'
      adds: opaque
      why: may name a protected file
    - {operand: '*.yq', adds: opaque, why: is a file that holds the expression}
commands:
  eval|e eval-all|ea: {effect: read, operands: yq file*}
examples:
  allow:
    - yq .spec.replicas deploy.yaml
    - yq -o=json '.items[] | .metadata.name' a.yaml
    - yq e -P . a.json
    - yq values.yaml
    - yq .spec.env a.yaml
    - yq -r .a
  refuse:
    - yq -i '.a = 1' a.yaml
    - yq -s .name a.yaml
    - yq -oyi . a.yaml
    - yq . /home/user/.kube/config
    - yq /home/user/.kube/config
    - yq .env
    - yq /proc/1/environ
    - yq /home/user/.kube/config 'a b'
    - yq -n env.TOKEN
    - yq e ../.kube/config
    - cd /home/user && yq .kube/config
    - yq -n 'load("/etc/shadow")'
    - yq -n 'strenv(TOKEN)'
    - yq -n env
    - yq -n '$ENV'
    - yq script.yq a.yaml
