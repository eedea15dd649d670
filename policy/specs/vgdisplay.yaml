name: vgdisplay
summary: Describes LVM volume groups
source: LVM 2.03.16, vgdisplay(8)
like: vgs
flags: {text: -A|--activevolumegroups -c|--colon -C|--columns -s|--short}
examples:
  allow: [vgdisplay -v vg0]
  refuse: [vgdisplay --config x]
