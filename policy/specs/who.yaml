name: who
summary: Lists who is logged in
source: GNU coreutils 9.1, option table
effect: read
operands: file text
flags:
  text: >-
    -a|--all -b|--boot -q|--count -d|--dead -H|--heading --ips -l|--login --lookup -m -T|-w|--mesg|--message|--writable
    -p|--process -r|--runlevel -s|--short -t|--time -u|--users --help --version
examples:
  allow: [who, who -b, who am i]
  refuse: [who /etc/shadow]
