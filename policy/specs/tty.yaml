name: tty
summary: Prints the terminal's name
source: GNU coreutils 9.1 and 9.11, --help and option tables
effect: read
flags:
  text: -s|--silent|--quiet --help --version
examples:
  allow:
    - tty
    - tty -s
