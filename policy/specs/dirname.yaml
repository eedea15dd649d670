name: dirname
summary: Prints paths without their last part
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
operands: text*
flags:
  text: -z|--zero --help --version
examples:
  allow:
    - dirname /var/log/syslog
    - dirname -z a/b c/d
