name: pvdisplay
summary: Describes LVM physical volumes
source: LVM 2.03.16, pvdisplay(8)
like: vgs
flags: {text: -c|--colon -C|--columns -m|--maps -s|--short}
examples:
  allow: [pvdisplay /dev/sda2]
  refuse: [pvdisplay --config x]
