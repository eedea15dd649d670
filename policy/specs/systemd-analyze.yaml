name: systemd-analyze
summary: Reports on boot time and units
source: systemd 252, --help and option table
effect: read
needs: local
global:
  use: systemctl/common systemctl/remote
  flags:
    text: >-
      -q|--quiet --order --require --recursive-errors= --threshold= --system --user --global --from-pattern=
      --to-pattern= --fuzz= --iterations= --base-time= -U|--unit= --json=
    runs: --man=? --generators=?
    opaque: --root= --image= --offline= --security-policy= --profile=
commands:
  time blame plot unit-paths: {effect: read}
  critical-chain dot security unit-files: {effect: read, operands: item*}
  exit-status capability syscall-filter filesystems compare-versions calendar timestamp timespan:
    effect: read
    operands: text*
  # A relative name is looked up under /etc and /usr/lib, so `shadow` is /etc/shadow.
  cat-config:
    effect: read
    operands: text*
    when:
      - {not_operand: systemd/*.conf /etc/systemd/*.conf sysctl.d tmpfiles.d, adds: opaque, why: could name any file}
      - {operand: '*..*', adds: opaque, why: could name any file}
  dump: {effect: credentials}  # includes every unit's environment
  verify: {effect: run, operands: file*}
examples:
  allow:
    - systemd-analyze
    - systemd-analyze blame
    - systemd-analyze critical-chain kubelet.service
    - systemd-analyze calendar daily
    - systemd-analyze cat-config systemd/journald.conf
  refuse:
    - systemd-analyze cat-config shadow
    - systemd-analyze cat-config systemd/../kubernetes/admin.conf
    - systemd-analyze log-level debug
    - systemd-analyze dump
