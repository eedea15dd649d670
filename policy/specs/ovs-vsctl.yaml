name: ovs-vsctl
summary: Reads and changes Open vSwitch's configuration
source: ovs-vsctl 3.1.0 --options and --commands
# A command's flags stand before it.
syntax: exact
needs: local
env: {uses: OVS_RUNDIR OVS_DBDIR OVS_SYSCONFDIR, safe: OVS_CTL_TIMEOUT}
groups:
  database:
    flags:
      text: >-
        --bare --columns= -d|--data= --dry-run -f|--format= -h|--help --if-exists --leader-only --max-column-width=
        --may-exist --no-headings|--no-heading --no-leader-only --no-syslog --no-wait --oneline --pretty -t|--timeout=
        -V|--version --db=
      writes: --log-file=? --bootstrap-ca-cert=
      connects: --syslog-method= --syslog-target=
      opaque: -p|--private-key= -c|--certificate= -C|--ca-cert=
    when:
      - {flag: --help|--version, effect: read}
      - flag: --db
        not_value: >-
          unix:/run/openvswitch/db.sock unix:/var/run/openvswitch/db.sock unix:/run/ovn/ovn[ns]b_db.sock
          unix:/var/run/ovn/ovn[ns]b_db.sock
        adds: connects
        why: is not the database's usual socket
  chain:
    when:
      - {operand: '--*', adds: opaque, why: may start another command}
use: database
flags: {text: --fake --real --retry}
global: {use: chain}
commands:
  show list-br list-dp-cap get-manager get-ssl: {effect: read, syntax: none}
  ? >-
    br-exists br-to-parent br-to-vlan get-aa-mapping get-controller get-fail-mode iface-to-br list-ifaces list-ports
    list-zone-tp port-to-br
  : {effect: read, syntax: none, operands: item}
  br-get-external-id find get list wait-until: {effect: read, syntax: none, operands: text*}
  ? >-
    add add-aa-mapping add-bond add-bond-iface add-br add-port add-zone-tp br-set-external-id clear create
    del-aa-mapping del-bond-iface del-br del-controller del-fail-mode del-manager del-port del-ssl del-zone-tp destroy
    emer-reset init remove set set-controller set-fail-mode set-manager set-ssl
  : {effect: write, syntax: none}
examples:
  allow:
    - ovs-vsctl show
    - ovs-vsctl list-ports br-int
    - ovs-vsctl --columns=name,ofport -f json list Interface
    - ovs-vsctl --if-exists get Open_vSwitch . external_ids:ovn-remote
  refuse:
    - ovs-vsctl del-br br-int
    - ovs-vsctl list Bridge -- del-br br-int
    - ovs-vsctl -- list Bridge -- del-br br-int
    - ovs-vsctl list Bridge *
    - ovs-vsctl --db=tcp:192.0.2.1:6640 show
    - ovs-vsctl --log-file=out show
