name: systemd-detect-virt
summary: Names the virtual machine or container that it runs in
source: systemd 252, systemd-detect-virt(1)
effect: read
needs: processes
flags: {text: -c|--container -v|--vm -r|--chroot --private-users -q|--quiet --list -h|--help --version}
examples:
  allow: [systemd-detect-virt -c]
