name: readlink
summary: Prints the targets of symbolic links
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: name*
flags:
  text: >-
    -e|--canonicalize-existing -f|--canonicalize -m|--canonicalize-missing -n|--no-newline -q|--quiet -s|--silent
    -v|--verbose -z|--zero --help --version
examples:
  allow:
    - readlink -f /usr/bin/java
    - readlink /proc/1/exe
