name: ovs-appctl
summary: Sends commands to Open vSwitch's daemons
source: ovs-appctl 3.1.0 --help; the manual pages and command names of ovs-vswitchd and ovsdb-server 3.1.0
# The words after the command go to the daemon.
syntax: exact
needs: local
env: {uses: OVS_RUNDIR, safe: OVS_CTL_TIMEOUT}
flags: {text: -t|--target= --timeout= -h|--help -V|--version}
when:
  - {flag: --help|--version, effect: read}
  - flag: --target
    not_value: >-
      ovs-vswitchd ovsdb-server ovn-controller ovn-northd /run/openvswitch/*.ctl /var/run/openvswitch/*.ctl
      /run/ovn/*.ctl /var/run/ovn/*.ctl
    adds: connects
    why: is not a daemon's usual socket
commands:
  ? >-
    bfd/show bond/hash bond/list bond/show bridge/dump-flows cfm/show cluster/cid cluster/sid cluster/status
    coverage/read-counter coverage/show dpctl/ct-bkts dpctl/ct-get-limits dpctl/ct-get-maxconns dpctl/ct-get-nconns
    dpctl/ct-stats-show dpctl/dump-conntrack dpctl/dump-dps dpctl/dump-flows dpctl/show dpdk/get-malloc-stats
    dpdk/lcore-list dpdk/log-list dpif-netdev/bond-show dpif-netdev/pmd-perf-show dpif-netdev/pmd-rxq-show
    dpif-netdev/pmd-stats-show dpif/dump-dps dpif/dump-flows dpif/show fdb/show fdb/stats-show lacp/show lacp/show-stats
    list-commands mdb/show memory/show netdev-dpdk/get-mempool-info ofproto/list ovs/route/lookup ovs/route/show
    ovsdb-server/list-dbs ovsdb-server/list-remotes ovsdb-server/sync-status qos/show qos/show-types rstp/show stp/show
    tnl/arp/show tnl/neigh/show tnl/ports/show upcall/show version vlog/list vlog/list-pattern
  : {effect: read, syntax: none, operands: text*}
  ofproto/trace:
    effect: read
    syntax: none
    operands: item text
    when:
      - {not_operand: '*=* br* ovs*', adds: writes, why: may be a packet that the switch learns from}
      - {operand: '-*', adds: writes, why: may make a packet that the switch learns from}
  ? >-
    bfd/set-forwarding bond/disable-member bond/enable-member bond/migrate bond/set-active-member bridge/reconnect
    cfm/set-fault cluster/kick cluster/leave dpctl/add-flow dpctl/del-dp dpctl/del-flow dpctl/del-flows
    dpctl/flush-conntrack dpif-netdev/pmd-rxq-rebalance dpif-netdev/pmd-stats-clear exit fdb/add fdb/del fdb/flush
    fdb/stats-clear mdb/flush ovs/route/add ovs/route/del ovsdb-server/compact revalidator/purge tnl/arp/flush
    tnl/arp/set tnl/neigh/flush tnl/neigh/set vlog/close vlog/reopen vlog/set
  : {effect: write, syntax: none}
examples:
  allow:
    - ovs-appctl bond/show
    - ovs-appctl dpctl/dump-flows -m
    - ovs-appctl -t /var/run/ovn/ovnnb_db.ctl cluster/status OVN_Northbound
    - ovs-appctl ofproto/trace br-int in_port=1,tcp,nw_dst=10.0.0.1
  refuse:
    - ovs-appctl exit
    - ovs-appctl -t version exit
    - ovs-appctl -t /tmp/other.sock version
    - ovs-appctl vlog/set dbg
    - ovs-appctl ofproto/trace br-int in_port=1 -generate
