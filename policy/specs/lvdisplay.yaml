name: lvdisplay
summary: Describes LVM logical volumes
source: LVM 2.03.16, lvdisplay(8)
like: lvs
flags: {text: -c|--colon -C|--columns -m|--maps}
examples:
  allow: [lvdisplay -m /dev/vg0/data]
  refuse: [lvdisplay --config x]
