name: ovn-sbctl
summary: Reads and changes OVN's southbound database
source: ovn-sbctl 23.03.1 --options and --commands
syntax: exact
needs: network
env: {uses: OVN_SB_DB OVN_SB_DAEMON OVN_SBCTL_OPTIONS OVN_RUNDIR OVS_RUNDIR}
use: ovs-vsctl/database
flags: {text: '--ovs=? --stats --uuid --vflows=?', writes: '--pidfile=?', runs: --detach, connects: -u|--unixctl=}
when:
  - {flag: --ovs, value: '*', adds: connects, why: names a switch to reach}
global: {use: ovs-vsctl/chain}
commands:
  get-connection get-ssl show: {effect: read, syntax: none}
  count-flows find get lflow-list|dump-flows list wait-until: {effect: read, syntax: none, operands: text*}
  ? >-
    add chassis-add chassis-del clear create del-connection del-ssl destroy init ip-multicast-flush lsp-bind lsp-unbind
    remove set set-connection set-ssl
  : {effect: write, syntax: none}
examples:
  allow:
    - ovn-sbctl show
    - ovn-sbctl --uuid --ovs lflow-list node-1
    - ovn-sbctl list Chassis
  refuse:
    - ovn-sbctl chassis-del node-1
    - ovn-sbctl list Chassis -- chassis-del node-1
    - ovn-sbctl --ovs=tcp:192.0.2.1 lflow-list
