name: systemd-escape
summary: Escapes text for a unit name
source: systemd 252, systemd-escape(1)
effect: read
operands: text*
flags: {text: --suffix= --template= -p|--path -u|--unescape -m|--mangle --instance -h|--help --version}
examples:
  allow: [systemd-escape -p --suffix=mount /var/lib]
