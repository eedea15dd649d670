name: getent
summary: Looks up entries in the system's name databases
source: glibc 2.36, --help
needs: local
global:
  flags:
    text: -A|--no-addrconfig -i|--no-idn --help --usage -V|--version
    runs: -s|--service=
commands:
  passwd group initgroups netgroup aliases ethers protocols rpc services: {effect: read, operands: item*}
  hosts ahosts ahostsv4 ahostsv6 networks:
    effect: read
    operands: item*
    when:
      - {not_operand: localhost, effect: network}
  shadow gshadow: {effect: credentials, operands: item*}
examples:
  allow: [getent passwd root, getent group, getent hosts, getent hosts localhost, getent services 443]
  refuse:
    - getent shadow
    - getent gshadow root
    - getent hosts example.com
    - getent ahosts localhost example.com
    - getent -s x passwd
