name: tar
summary: Makes, lists and unpacks archives
source: GNU tar 1.34 --help
syntax: exact old
effect: write
local: true
env: {unsafe: TAR_OPTIONS TAPE}
operands: text*
flags:
  text: >-
    -t|--list -x|--extract|--get -c|--create -r|--append -u|--update -A|--catenate|--concatenate --delete
    -d|--diff|--compare --test-label -O|--to-stdout -v|--verbose -a|--auto-compress -z|--gzip|--gunzip|--ungzip
    -j|--bzip2 -J|--xz -Z|--compress|--uncompress --lzip --lzma --lzop --zstd --force-local --exclude= --exclude-vcs
    --exclude-vcs-ignores --exclude-backups --exclude-caches --wildcards --no-wildcards --anchored --no-anchored
    --ignore-case --no-ignore-case --wildcards-match-slash --no-wildcards-match-slash --recursion --no-recursion
    --occurrence=? --strip-components= --transform|--xform= --show-transformed-names|--show-stored-names
    --show-omitted-dirs -K|--starting-file= --newer-mtime= -N|--newer|--after-date= -P|--absolute-names -h|--dereference
    --hard-dereference --one-file-system -i|--ignore-zeros -B|--read-full-records -b|--blocking-factor= --record-size=
    -n|--seek --no-seek -R|--block-number --full-time --utc --totals=? --checkpoint=? --warning= --quoting-style=
    --numeric-owner --owner= --group= --mode= --mtime= --sort= -H|--format= --acls --no-acls --selinux --no-selinux
    --xattrs --no-xattrs --xattrs-include= --xattrs-exclude= -p|--preserve-permissions|--same-permissions
    --no-same-permissions --same-owner --no-same-owner -o -m|--touch -k|--keep-old-files --skip-old-files
    --keep-newer-files --overwrite --no-overwrite-dir -S|--sparse --ignore-failed-read --null -?|--help --usage
    --version --show-defaults
  file: -f|--file= -X|--exclude-from=
  tree: -C|--directory= --add-file=  # -C applies to the members but not to the archive, so it is not `chdir`
  writes: >-
    --index-file= --volno-file= -g|--listed-incremental= --remove-files --recursive-unlink -U|--unlink-first
    --one-top-level=?
  runs: >-
    -I|--use-compress-program= --to-command= --checkpoint-action= -F|--info-script|--new-volume-script= --rsh-command=
    --rmt-command= -M|--multi-volume
  opaque: -T|--files-from=
when:
  - {flag: -c|-r|-u|-A, effect: write, operands: tree*}
  - {flag: --delete, effect: write}
  - {flag: -x, no_flag: -O, effect: write}
  - {flag: -t|-d|--test-label|--help|--usage|--version|--show-defaults, effect: read}
  - {flag: -x -O, effect: read, operands: pattern*}
  - {flag: -f, value: '*:*', not_value: /* ./*, no_flag: --force-local, adds: connects, why: names a remote archive}
  - {no_flag: -c -r -u -A -O, walk: names}
  - {flag: -h, walk: follows-links}
  - {flag: -f, value: '*:*', not_value: /* ./*, no_flag: --force-local, local: false}
  - {flag: -f, value: '/dev/sd* /dev/nvme* /dev/st[0-9]* /dev/nst* /dev/tape*', local: false}
  - {flag: -C -x, value: / /etc /etc/* /usr/local /usr/local/* /usr/bin* /opt /opt/ /var/lib/*, local: false}
  - {flag: -P -x, local: false}
examples:
  allow:
    - tar -tzf a.tgz
    - tar tvf a.tar etc/hosts
    - tar --list --file=a.tar --wildcards '*.conf'
    - tar -xOf a.tar etc/hosts
    - tar -tf /backup/12:00.tar
    - tar --version
    - tar -xOf a.tar --wildcards '*.log'
  refuse:
    - tar xf a.tar
    - tar -czf a.tgz src
    - tar -xf -t
    - tar xf a.tar --exclude -t
    - tar -tf host:a.tar
    - tar tf host:/a.tar
    - tar -tf a.tar -I ./x
    - tar tIf ./x a.tar
    - tar -tf a.tar --checkpoint=1 --checkpoint-action=exec=id
    - tar -tvf a.tar --index-file=out
    - tar -xOf a.tar --to-command=sh
    - tar -tf a.tar -T /etc/shadow
    - tar -tf /etc/shadow
    - tar -xOf a.tar --wildcards '.env*'
    - tar xOf a.tar --wildcards '*/id_rs?'
