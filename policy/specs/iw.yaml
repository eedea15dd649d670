name: iw
summary: Shows and changes wireless devices
source: iw 5.19 help
syntax: words
needs: local
flags: {text: --version}
when:
  - {flag: --version, effect: read}
commands:
  list features commands: {effect: read}
  help: {effect: read, operands: text*}
  event: {effect: read, flags: {text: -t -T -r}}
  reg:
    commands:
      get: {effect: read}
      set reload: {effect: write}
  phy:
    effect: read
    commands:
      phy*:
        commands:
          info channels: {effect: read}
          reg: {commands: {get: {effect: read}}}
          get: {commands: {txq: {effect: read}}}
          coalesce wowlan: {commands: {show: {effect: read}}}
          set interface: {effect: write}
  dev:
    effect: read
    commands:
      '*':
        commands:
          info link: {effect: read}
          get: {commands: {power_save: {effect: read}, mesh_param: {effect: read, operands: text}}}
          station mpath mpp:
            commands:
              dump: {effect: read, flags: {text: -v}}
              get: {effect: read, operands: text}
          scan survey mesh_param: {commands: {dump: {effect: read, flags: {text: -u --radio}}}}
          set del connect disconnect interface: {effect: write}
  wl*:
    commands:
      info link: {effect: read}
      station scan survey: {commands: {dump: {effect: read}}}
examples:
  allow:
    - iw dev
    - iw list
    - iw dev wlan0 link
    - iw wlan0 info
    - iw dev wlan0 station dump
    - iw dev wlan0 scan dump
    - iw reg get
    - iw phy phy0 channels
  refuse:
    - iw dev wlan0 del
    - iw dev wlan0 scan
    - iw dev wlan0 set type monitor
    - iw reg set US
    - iw dev wlan0 connect info
