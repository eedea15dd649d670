name: mount
summary: Mounts a file system, or lists those mounted
source: util-linux 2.38.1, option table
effect: read
flags:
  text: >-
    -l|--show-labels -t|--types= -v|--verbose -h|--help -V|--version -a|--all -f|--fake -F|--fork -n|--no-mtab
    -r|--read-only|--ro -w|--read-write|--rw -o|--options= -O|--test-opts= -U|--uuid= -L|--label= -B|--bind -M|--move
    -R|--rbind -s -c|--no-canonicalize -i|--internal-only --target= --source=
  writes: >-
    --make-shared --make-slave --make-private --make-unbindable --make-rshared --make-rslave --make-rprivate
    --make-runbindable -m|--mkdir=?
  opaque: -T|--fstab= -N|--namespace= --target-prefix= --options-mode= --options-source= --options-source-force
when:
  - {operand: '*', effect: write, operands: text*}
  - {flag: -a|-o|-U|-L|-B|-M|-R|--source|--target, effect: write, operands: text*}
examples:
  allow: [mount, mount -l -t ext4]
  refuse: [mount -a, mount /mnt, mount -L data, mount --target /mnt, 'mount -o remount,rw /']
