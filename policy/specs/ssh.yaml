name: ssh
summary: Runs a command or a shell on another host
source: OpenSSH 9.2p1, ssh(1)
syntax: exact late
effect: run
# Its user's configuration can name any program, with logins of its own, as the way to a host.
needs: network signals scratch unconfined
server: {port: 22}
env: {uses: SSH_AUTH_SOCK, unsafe: SSH_ASKPASS SSH_ASKPASS_REQUIRE SSH_SK_PROVIDER SSH_SK_HELPER SSH_PKCS11_HELPER}
operands: login far-script*
groups:
  connection:
    flags:
      text: -4 -6 -C -q -v -c= -o=
      name: -i=
      runs: -F=
      reveals: -A
      connects: -J=
    when:
      - flag: -o
        not_value: >-
          BatchMode=* ConnectTimeout=* ConnectionAttempts=* ServerAliveInterval=* ServerAliveCountMax=*
          StrictHostKeyChecking=* UserKnownHostsFile=/dev/null IdentitiesOnly=* LogLevel=* PasswordAuthentication=*
          PreferredAuthentications=* PubkeyAuthentication=* KbdInteractiveAuthentication=* NumberOfPasswordPrompts=*
          GSSAPIAuthentication=no ForwardAgent=no ControlPath=none ControlMaster=no RequestTTY=no TCPKeepAlive=*
          Compression=* AddressFamily=* CheckHostIP=*
        adds: runs
        why: is a setting that may start a local command
use: connection
flags:
  text: -a -k -n -T -t -V -x -y -B= -b= -e= -l= -m= -P= -Q=
  port: -p=
  jump: -J=
  writes: -E= -M -O=
  runs: -I=
  reveals: -K -X -Y
  connects: -D= -L= -R= -W= -w= -g -S=
  opaque: -f -N -G -s
when:
  - {flag: -V, no_operand: '*', effect: read}
  - {flag: -l, value: '*[!a-zA-Z0-9_.@-]*', adds: opaque, why: is no plain name of a user}
examples:
  allow: [ssh -V]
  refuse: [ssh web-1 uptime, ssh web-1 -V, ssh -E out -V]
