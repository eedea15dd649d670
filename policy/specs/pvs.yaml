name: pvs
summary: Lists LVM physical volumes
source: LVM 2.03.16, pvs(8)
like: vgs
flags: {text: --segments}
examples:
  allow: [pvs /dev/sda2]
  refuse: [pvs --config x]
