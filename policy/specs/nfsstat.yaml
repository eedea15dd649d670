name: nfsstat
summary: Shows NFS statistics
source: nfs-utils 2.6.2, nfsstat(8)
syntax: exact
effect: read
flags: {text: -s|--server -c|--client -n|--nfs -2 -3 -4 -m|--mounts -r|--rpc -o= -v|--verbose -l|--list -Z|--sleep=?}
examples:
  allow: [nfsstat -c, nfsstat -m]
