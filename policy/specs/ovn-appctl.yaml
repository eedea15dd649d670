name: ovn-appctl
summary: Sends commands to OVN's daemons
source: OVN 23.03.1, the manual pages and command names of ovn-controller and ovn-northd
like: ovs-appctl
env: {uses: OVN_RUNDIR}
commands:
  ? >-
    connection-status ct-zone-list debug/chassis-features-list debug/dump-lflow-conj-ids debug/dump-local-bindings
    get-n-threads group-table-list inc-engine/show-stats is-paused lflow-cache/show-stats meter-table-list status
    stopwatch/show
  : {effect: read, syntax: none, operands: text*}
  ? >-
    inc-engine/clear-stats inject-pkt lflow-cache/flush nb-cluster-state-reset pause recompute resume
    sb-cluster-state-reset set-n-threads
  : {effect: write, syntax: none}
examples:
  allow:
    - ovn-appctl -t ovn-controller connection-status
    - ovn-appctl -t /var/run/ovn/ovnnb_db.ctl cluster/status OVN_Northbound
  refuse: [ovn-appctl -t ovn-northd pause, ovn-appctl -t /tmp/other.sock status]
