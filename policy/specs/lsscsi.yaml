name: lsscsi
summary: Lists SCSI and NVMe devices
source: lsscsi 0.31, lsscsi(8)
effect: read
operands: text*
flags:
  text: >-
    -b|--brief -c|--classic -C|--controllers -d|--device -g|--generic -h|--help -H|--hosts -k|--kname -L|--list
    -l|--long -U|--long-unit -x|--lunhex -N|--no-nvme -D|--pdt -p|--protection -P|--protmode -i|--scsi_id -s|--size
    -S|--sz-lbs -t|--transport -u|--unit -v|--verbose -V|--version -w|--wwn
examples:
  allow: [lsscsi -gs]
