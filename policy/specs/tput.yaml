name: tput
summary: Prints a terminal capability
source: ncurses 6.4, tput(1)
effect: read
operands: text*
flags: {text: -T= -V -x, opaque: -S}
when:
  - not_operand: '[0-9]* cols lines colors longname bold dim sgr0 setaf setab smul rmul smso rmso rev el cup clear'
    adds: opaque
    why: may reprogram the terminal
examples:
  allow: [tput cols, tput setaf 1]
  refuse: [tput init, tput -S]
