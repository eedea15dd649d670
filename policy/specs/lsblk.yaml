name: lsblk
summary: Lists block devices
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
operands: name*
flags:
  text: >-
    -a|--all -b|--bytes -d|--nodeps -A|--noempty -D|--discard -E|--dedup= -z|--zoned -J|--json -o|--output=
    -O|--output-all -Q|--filter= --highlight= --hyperlink=? -M|--merge -m|--perms -n|--noheadings -l|--list -i|--ascii
    -r|--raw -s|--inverse -f|--fs -e|--exclude= -I|--include= -t|--topology -p|--paths -P|--pairs -S|--scsi -N|--nvme
    -v|--virtio -x|--sort= -y|--shell -T|--tree=? -w|--width= --ct-filter= --ct= --properties-by= -H|--list-columns
    -h|--help -V|--version
  name: --sysroot=
examples:
  allow: [lsblk -f, 'lsblk -o NAME,SIZE /dev/sda']
  refuse: [lsblk --unknown]
