name: sudo
summary: Runs a command as another user, which no rule allows
source: sudo 1.9.13, sudo(8)
# It is here so that deny rules see its command on another site, where a person may approve it.
syntax: getopt ordered
effect: run
operands: assignment* command
flags:
  text: >-
    -A|--askpass -b|--background -B|--bell -C|--close-from= -D|--chdir= -E!|--preserve-env=? -g|--group= -H|--set-home
    -i|--login -k|--reset-timestamp -n|--non-interactive -P|--preserve-groups -p|--prompt= -R|--chroot= -S|--stdin
    -s|--shell -T|--command-timeout= -u|--user=
examples:
  refuse: [sudo ls, sudo -u postgres psql]
