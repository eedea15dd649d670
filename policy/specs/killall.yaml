name: killall
summary: Signals processes by name
source: psmisc 23.6, option table
effect: write
operands: item*
flags:
  text: >-
    -e|--exact -I|--ignore-case -g|--process-group -y|--younger-than= -o|--older-than= -i|--interactive -l|--list
    -q|--quiet -r|--regexp -s|--signal= -u|--user= -v|--verbose -w|--wait -n|--ns= -Z|--context= -V|--version -# -HUP
    -INT -KILL -QUIT -TERM -USR1 -USR2 -STOP -CONT
examples:
  refuse: [killall nginx, killall -9 nginx, killall -u app]
