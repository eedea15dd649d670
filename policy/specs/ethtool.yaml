name: ethtool
summary: Shows and changes the settings of network devices
source: ethtool 6.1, --help
syntax: words
effect: read
needs: local
operands: item text*
flags:
  text: >-
    -a|--show-pause -c|--show-coalesce -g|--show-ring -k|--show-features|--show-offload -i|--driver -d|--register-dump
    -e|--eeprom-dump -S|--statistics --all-groups --groups --phy-statistics -n|-u|--show-nfc|--show-ntuple
    -T|--show-time-stamping -x|--show-rxfh-indir|--show-rxfh -P|--show-permaddr -l|--show-channels --show-priv-flags
    -m|--dump-module-eeprom|--module-info --show-eee --get-phy-tunable --get-tunable --show-fec --show-tunnels
    --show-module --monitor --debug= --json -I|--include-statistics -h|--help --version
  writes: >-
    -s|--change -A|--pause -C|--coalesce -G|--set-ring -K|--features|--offload -E|--change-eeprom -r|--negotiate
    -p|--identify -t|--test -N|-U|--config-nfc|--config-ntuple -X|--set-rxfh-indir|--rxfh -f|--flash -w|--get-dump
    -W|--set-dump -L|--set-channels --set-priv-flags --set-eee --set-phy-tunable --set-tunable --reset --set-fec
    -Q|--per-queue --cable-test --cable-test-tdr --set-module
when:
  - {flag: -d, operand: file, adds: opaque, why: prints a file as a register dump}
examples:
  allow: [ethtool eth0, ethtool -S eth0, ethtool -i eth0, ethtool --json -k eth0]
  refuse:
    - ethtool -K eth0 tso off
    - ethtool -s eth0 speed 10
    - ethtool -w eth0 data out
    - ethtool -d eth0 file /etc/shadow
