name: lsinitramfs
summary: Lists the files in an initramfs image
source: initramfs-tools 0.142, the script
effect: read
needs: scratch
operands: file*
walk: names
flags: {text: -l|--long -h|--help}
examples:
  allow: [lsinitramfs -l /boot/initrd.img]
  refuse: [lsinitramfs /etc/shadow]
