name: supervisorctl
summary: Controls the programs that supervisord runs
source: supervisor 4.2.5, options.py and supervisorctl.py
loads: supervisord.conf etc/supervisord.conf
syntax: exact ordered
needs: local network
secrets: [-p|--password=]
flags:
  text: -c|--configuration= -u|--username= -p|--password= -h|--help
  connects: -s|--serverurl=
  runs: -i|--interactive
  writes: -r|--history-file=
when:
  - {flag: -h, effect: read}
  - {flag: -c, not_value: /etc/*, adds: opaque, why: may name a plugin or another server}
  - {flag: -c, value: '*..*', adds: opaque, why: may name a plugin or another server}
global:
  when:
    - {operand: '*;*', adds: opaque, why: starts another command in version 3}
commands:
  status pid: {effect: read, operands: item*}
  avail version: {effect: read}
  help: {effect: read, operands: text}
  tail: {effect: read, operands: item text, flags: {text: '-f -#'}}
  maintail: {effect: read, flags: {text: '-f -#'}}
  start stop restart signal clear add remove update: {effect: write, operands: item*}
  reread reload shutdown: {effect: write}
  fg: {effect: run}
examples:
  allow:
    - supervisorctl status
    - supervisorctl -c /etc/supervisord.conf status web
    - supervisorctl tail -2000 web stderr
  refuse:
    - supervisorctl
    - supervisorctl restart web
    - supervisorctl -s http://example.com status
    - supervisorctl -c my.conf status
    - supervisorctl -i status
    - supervisorctl status 'web;stop all'
