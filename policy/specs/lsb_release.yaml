name: lsb_release
summary: Names the distribution
source: lsb-release 12.0, --help
effect: read
flags: {text: -a|--all -i|--id -d|--description -r|--release -c|--codename -s|--short -v|--version -h|--help}
examples:
  allow: [lsb_release -a, lsb_release -cs]
  refuse: [lsb_release --unknown]
