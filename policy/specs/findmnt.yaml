name: findmnt
summary: Lists mounted file systems
source: util-linux 2.38.1 and 2.42.2, option tables
effect: read
operands: name name
flags:
  text: >-
    -A|--all -a|--ascii -b|--bytes -c|--canonicalize -d|--direction= -D|--df -I|--dfi -e|--evaluate -f|--first-only
    -s|--fstab -i|--invert -J|--json -k!|--kernel=? -l|--list -m|--mtab -n|--noheadings -u|--notruncate -O|--options=
    -o|--output= --output-all -p|--poll=? -P|--pairs -Q|--filter= -r|--raw -t|--types= -C|--nocanonicalize -v|--nofsroot
    -R|--submounts -N|--task= -w|--timeout= -U|--uniq -x|--verify -y|--shell --verbose --tree --real --pseudo --vfs-all
    --shadowed --hyperlink=? --id= --uniq-id= -H|--list-columns -h|--help -V|--version
  name: -M|--mountpoint= -S|--source= -T|--target=
  file: -F|--tab-file=
examples:
  allow: [findmnt, findmnt -T /var/lib -no SOURCE, 'findmnt -t nfs,nfs4']
  refuse: [findmnt -F /etc/shadow, findmnt -kF /etc/shadow]
