name: uname
summary: Prints the kernel's name and version
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
flags:
  text: >-
    -a|--all -s|--kernel-name|--sysname -n|--nodename -r|--kernel-release|--release -v|--kernel-version -m|--machine
    -p|--processor -i|--hardware-platform -o|--operating-system --help --version
examples:
  allow:
    - uname -a
    - uname -sr
