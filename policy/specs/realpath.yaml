name: realpath
summary: Prints resolved paths
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: name*
flags:
  text: >-
    -E|--canonicalize -e|--canonicalize-existing -L|--logical -m|--canonicalize-missing -P|--physical -q|--quiet
    -s|--strip|--no-symlinks -z|--zero --relative-to= --relative-base= --help --version
examples:
  allow:
    - realpath .
    - realpath --relative-to /etc /var/log
