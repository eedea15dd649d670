name: ovs-ofctl
summary: Reads and changes a switch's OpenFlow tables
source: ovs-ofctl 3.1.0 --help and manual page
syntax: exact
needs: local
env: {uses: OVS_RUNDIR, safe: OVS_CTL_TIMEOUT}
global:
  flags:
    text: >-
      --bundle --color=? -F|--flow-format= -m|--more --names --no-names --no-stats -O|--protocols= --read-only --rsort=?
      --sort=? --stats --strict -t|--timeout= --timestamp
    writes: --log-file=? --pidfile=? --unixctl=
    runs: --detach
    connects: --syslog-method= --syslog-target=
    opaque: -p|--private-key= -c|--certificate= -C|--ca-cert=
  when:
    - {operand: 'tcp:* ssl:* unix:* /* ./* ../*', adds: connects, why: names a host or socket}
flags: {text: -h|--help -V|--version}
when:
  - {flag: --help|--version, effect: read}
commands:
  ? >-
    dump-desc dump-group-features dump-ipfix-bridge dump-ipfix-flow dump-table-desc dump-table-features dump-tables
    dump-tlv-map get-frags meter-features probe show
  : {effect: read, operands: item}
  ? >-
    dump-aggregate dump-flows dump-group-stats dump-groups dump-meters dump-ports dump-ports-desc meter-stats
    queue-get-config
  : {effect: read, operands: item text}
  queue-stats: {effect: read, operands: item text text}
  diff-flows: {effect: read, operands: file file}
  ? >-
    add-flow add-flows add-group add-groups add-meter add-tlv-map benchmark ct-flush ct-flush-zone del-flows del-groups
    del-meters del-tlv-map insert-buckets mod-flows mod-group mod-meter mod-port mod-table monitor packet-out
    remove-buckets replace-flows set-frags snoop
  : {effect: write, operands: item text*}
examples:
  allow:
    - ovs-ofctl show br-int
    - ovs-ofctl -O OpenFlow13 dump-flows br-int table=0,dl_src=02:00:00:00:00:01 --no-stats
    - ovs-ofctl dump-ports br-ex 1
  refuse:
    - ovs-ofctl del-flows br-int
    - ovs-ofctl -O show del-flows br-int
    - ovs-ofctl dump-flows tcp:192.0.2.1:6653
    - ovs-ofctl dump-flows br-int --log-file=out
