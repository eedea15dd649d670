name: ovs-dpctl
summary: Shows or changes Open vSwitch's datapaths
source: Open vSwitch 3.1.0, ovs-dpctl(8)
syntax: exact
needs: local
global: {flags: {text: -s|--statistics -m|--more --names --no-names -t|--timeout=, writes: --log-file=? --clear}}
commands:
  show dump-dps dump-flows dump-conntrack ct-stats-show ipf-get-status: {effect: read, operands: text*}
  add-dp del-dp add-if del-if set-if add-flow mod-flow del-flow del-flows flush-conntrack: {effect: write}
examples:
  allow: [ovs-dpctl show -s, ovs-dpctl dump-flows]
  refuse: [ovs-dpctl del-flows, ovs-dpctl show --log-file=out]
