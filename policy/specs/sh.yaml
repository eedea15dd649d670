name: sh
aliases: dash ash
summary: A POSIX shell
source: dash 0.5.12, dash(1)
syntax: exact ordered
effect: run
local: true
input: sh-script
operands: file text*
flags:
  text: -c -s -e -u -x -v -n -l -o=
  runs: -i
when:
  - {flag: -c, effect: read, operands: sh-script text*}
  - {flag: -s, no_flag: -c, operands: text*}
  - {flag: -o, not_value: pipefail errexit nounset xtrace, adds: opaque, why: changes how the script is read}
  - {flag: -l, adds: opaque, why: runs the login profiles first}
  - {flag: -n, no_flag: -c -i -l, no_operand: '+* -*', effect: read}  # a later +n would run the script
examples:
  allow: ["sh -c 'ls; date'", sh -n deploy.sh]
  refuse:
    - sh
    - sh run.sh
    - "sh -c 'ls &>/dev/null rm x'"
    - "sh -c \"echo \\$'\\\\''; rm x #'\""
    - sh -n +n run.sh
    - sh run.sh -n
    - sh -n .env
    - sh -in run.sh
