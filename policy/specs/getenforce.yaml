name: getenforce
summary: Prints SELinux's mode
source: selinux-utils 3.4, getenforce(8)
effect: read
examples:
  allow: [getenforce]
  refuse: [getenforce 0]
