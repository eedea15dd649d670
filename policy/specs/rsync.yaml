name: rsync
summary: Copies folders, on this host or to and from another
source: rsync 3.5.0, rsync(1)
syntax: exact
effect: write
local: true
copies: true
needs: network signals
env:
  uses: SSH_AUTH_SOCK
  unsafe: RSYNC_RSH RSYNC_CONNECT_PROG RSYNC_SHELL RSYNC_PROXY RSYNC_OLD_ARGS RSYNC_PARTIAL_DIR
operands: tree*
flags:
  text: >-
    -v|--verbose --info= --debug= --stderr= -q|--quiet --no-motd -c|--checksum -a|--archive -r|--recursive
    --inc-recursive|--i-r --no-inc-recursive --no-i-r -R|--relative --no-implied-dirs -b|--backup --suffix= -u|--update
    --inplace --append --append-verify -d|--dirs --old-dirs --old-d --mkpath -l|--links --safe-links
    --confine-root= --munge-links -K|--keep-dirlinks -H|--hard-links -p|--perms -E|--executability --chmod= -A|--acls
    -X|--xattrs -o|--owner -g|--group --devices --specials --drop-D -D -t|--times -U|--atimes --open-noatime
    -N|--crtimes -O|--omit-dir-times -J|--omit-link-times --super --fake-super -S|--sparse --preallocate -n|--dry-run
    -W|--whole-file --no-whole-file|--no-W --checksum-choice= -x|--one-file-system -B|--block-size= --existing
    --ignore-non-existing --ignore-existing --ignore-missing-args --ignore-errors --force --max-delete= --max-size=
    --min-size= --max-alloc= --partial --delay-updates -m|--prune-empty-dirs --numeric-ids --usermap= --groupmap=
    --chown= --timeout= --contimeout= -I|--ignore-times --size-only -@|--modify-window= -y|--fuzzy -z|--compress
    --compress-choice= --compress-level= --compress-threads= --skip-compress= -C|--cvs-exclude -f|--filter= -F
    --exclude= --include= -0|--from0 -s|--secluded-args --address= --port= --sockopts= --blocking-io --outbuf= --stats
    -8|--8-bit-output -h|--human-readable --progress -P -i|--itemize-changes --out-format= --log-file-format=
    --list-only --bwlimit= --stop-after= --stop-at= --fsync --protocol= --iconv= --checksum-seed= -4|--ipv4 -6|--ipv6
    -V|--version --help
  file: --exclude-from= --include-from= --password-file= --early-input=
  tree: --compare-dest= --copy-dest= --link-dest=
  writes: >-
    --log-file= --write-batch= --only-write-batch= --remove-source-files --del --delete --delete-before --delete-during
    --delete-delay --delete-after --delete-excluded --delete-missing-args --backup-dir= --partial-dir= -T|--temp-dir=
    --write-devices --no-dry-run|--no-n
  runs: -e|--rsh= --rsync-path= -M|--remote-option= --old-args
  opaque: >-
    --daemon --config= --dparam= --files-from= --read-batch= -L|--copy-links --copy-unsafe-links -k|--copy-dirlinks
    --copy-devices --copy-as= --insecure-links --trust-sender
when:
  - {operand: '*:*', adds: connects, why: is on another host}
  - {flag: --filter, not_value: '[-+][[:space:]]*', adds: opaque, why: may read rules from a file}
  # A local copy keeps each name, and so stays protected.
  - {no_operand: '*:*', no_flag: -L --copy-unsafe-links -k --write-batch --only-write-batch, walk: names}
  - {flag: -L|--copy-unsafe-links|-k, walk: follows-links}
  - {flag: --del|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded, also: rsync --delete}
  - {flag: -a, also: rsync -r}
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {operand: '*:*', local: false}
  - {flag: --daemon|--write-devices|--copy-as, local: false}
examples:
  allow: [rsync --help]
  refuse: [rsync -a src/ dst/, 'rsync -an src/ web-1:dst/', rsync -e ./x a b, rsync a --help]
