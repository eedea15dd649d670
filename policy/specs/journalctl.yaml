name: journalctl
summary: Prints the systemd journal
source: systemd 252, option table, and the journalctl.c of later releases
effect: read
needs: local
secrets: [--verify-key=]
env: {safe: SYSTEMD_COLORS, unsafe: SYSTEMD_PAGER SYSTEMD_LESS}
operands: text*
use: systemctl/common
# `-b` and `-n` also take the next word if it is a number, which is then read here as an operand or as `-#`.
flags:
  text: >-
    -e|--pager-end -f|--follow -o|--output= -a|--all -l|--full --no-full -n|--lines=? --no-tail --new-id128 -q|--quiet
    -m|--merge --this-boot -b|--boot=? -# --list-boots -k|--dmesg --system --user --header -t|--identifier=
    -p|--priority= --facility= -g|--grep=- --case-sensitive=? --interval= --verify --verify-key= --disk-usage
    -c|--cursor= --after-cursor= --show-cursor -S|--since= -U|--until= -u|--unit= --user-unit= -N|--fields -x|--catalog
    --list-catalog --dump-catalog -r|--reverse --utc -W|--no-hostname --namespace= -I --invocation=
    -T|--exclude-identifier= --list-invocations --list-namespaces --truncate-newline
  name: -D|--directory= --root=
  file: --file=
  writes: >-
    --setup-keys --force --cursor-file= --update-catalog --flush --relinquish-var --smart-relinquish-var --sync --rotate
    --vacuum-size= --vacuum-files= --vacuum-time=
  opaque: --image= -M|--machine=
  selector: -F|--field= --output-fields=
when:
  - {flag: -F|--output-fields, value: '*COREDUMP_ENVIRON*', adds: reveals, why: prints a crashed process's environment}
  - flag: -F|--output-fields
    value: COREDUMP COREDUMP,* *,COREDUMP *,COREDUMP,*
    adds: reveals
    why: prints a crashed process's memory
  - {flag: --output-fields, not_value: '[A-Z_]*', adds: reveals, why: may select every field}
  # These formats print every field. One unit's environment is left to masking, as in `systemctl show UNIT`.
  - flag: -o
    value: verbose export json*
    no_flag: --output-fields -k -u --user-unit -t
    adds: reveals
    why: prints the environment of each crashed process
    instead: name the fields, as in `--output-fields=MESSAGE,PRIORITY,_PID`
  - flag: -o
    value: verbose export json*
    no_flag: --output-fields
    argument: '*coredump* *COREDUMP* *fc2e22bc* [*?[]* sy*[*?[]* s[*?[]* +'
    adds: reveals
    why: prints the environment of each crashed process
    instead: name the fields, as in `--output-fields=MESSAGE,PRIORITY,_PID`
examples:
  allow:
    - journalctl -u kubelet --since '1 hour ago' --no-pager
    - journalctl -xeu nginx
    - journalctl -b -1 -p err -n 100
    - journalctl -k -n50 -o short-iso
    - journalctl _PID=1 + _COMM=sshd
    - journalctl --disk-usage
    - journalctl -u kube*
    - journalctl -D /host/var/log/journal
    - journalctl -u nginx -o json
    - journalctl -k -o verbose
    - journalctl -t systemd-coredump
    - journalctl -t systemd-coredump -o verbose --output-fields=MESSAGE,PRIORITY,_PID
    - journalctl -g --force
    - journalctl -u app -I
    - journalctl -T audit -n 5
    - journalctl -u app --list-invocations
  refuse:
    - journalctl --vacuum-time=1d
    - journalctl --rot
    - journalctl -n --rotate
    - journalctl -b --flush
    - journalctl --cursor-file=pos
    - journalctl -F COREDUMP_ENVIRON
    - journalctl -t systemd-coredump -o verbose
    - journalctl -t systemd-coredump -o json --all
    - journalctl MESSAGE_ID=fc2e22bc6ee647b6b90729ab34a250b1 -o export
    - journalctl -u 'systemd-*' -o json-pretty
    - journalctl -o verbose
    - journalctl -o verbose --output-fields=
    - journalctl -F COREDUMP
    - journalctl -T audit -o verbose
