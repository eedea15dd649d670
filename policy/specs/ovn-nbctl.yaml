name: ovn-nbctl
summary: Reads and changes OVN's northbound database
source: ovn-nbctl 23.03.1 --options and --commands
syntax: exact
needs: network
env: {uses: OVN_NB_DB OVN_NB_DAEMON OVN_NBCTL_OPTIONS OVN_RUNDIR OVS_RUNDIR}
use: ovs-vsctl/database
flags: {text: --route-table= --type=, writes: --wait= --pidfile=?, runs: --detach, connects: -u|--unixctl=}
global: {use: ovs-vsctl/chain}
commands:
  dhcp-options-list get-connection get-ssl lr-list ls-list meter-list mirror-list static-mac-binding-list:
    effect: read
    syntax: none
  ? >-
    acl-list copp-list dhcp-options-get-options fwd-group-list ha-chassis-group-list lb-list lr-lb-list lr-nat-list
    lr-policy-list lr-route-list lrp-get-enabled lrp-get-gateway-chassis lrp-get-redirect-type lrp-list ls-lb-list
    lsp-get-addresses lsp-get-dhcpv4-options lsp-get-dhcpv6-options lsp-get-enabled lsp-get-ls lsp-get-options
    lsp-get-parent lsp-get-port-security lsp-get-tag lsp-get-type lsp-get-up lsp-list qos-list show
  : {effect: read, syntax: none, operands: item}
  find get list wait-until: {effect: read, syntax: none, operands: text*}
  ? >-
    acl-add acl-del add clear copp-add copp-del create del-connection del-ssl destroy dhcp-options-create
    dhcp-options-del dhcp-options-set-options fwd-group-add fwd-group-del ha-chassis-group-add
    ha-chassis-group-add-chassis ha-chassis-group-del ha-chassis-group-remove-chassis ha-chassis-group-set-chassis-prio
    init lb-add lb-del lr-add lr-copp-add lr-del lr-lb-add lr-lb-del lr-nat-add lr-nat-del lr-nat-update-ext-ip
    lr-policy-add lr-policy-del lr-route-add lr-route-del lrp-add lrp-del lrp-del-gateway-chassis lrp-set-enabled
    lrp-set-gateway-chassis lrp-set-options lrp-set-redirect-type ls-add ls-copp-add ls-del ls-lb-add ls-lb-del lsp-add
    lsp-attach-mirror lsp-del lsp-detach-mirror lsp-set-addresses lsp-set-dhcpv4-options lsp-set-dhcpv6-options
    lsp-set-enabled lsp-set-options lsp-set-port-security lsp-set-type meter-add meter-del mirror-add mirror-del pg-add
    pg-del pg-set-ports qos-add qos-del remove set set-connection set-ssl static-mac-binding-add static-mac-binding-del
    sync
  : {effect: write, syntax: none}
examples:
  allow:
    - ovn-nbctl --no-leader-only show
    - ovn-nbctl lr-route-list ovn_cluster_router
    - ovn-nbctl --bare --columns=name find Logical_Switch_Port up=false
  refuse:
    - ovn-nbctl ls-del node-1
    - ovn-nbctl list ACL -- ls-del node-1
    - ovn-nbctl --db ssl:192.0.2.1:6641 show
    - ovn-nbctl --detach
