name: date
summary: Prints or sets the time
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
operands: text
flags:
  text: >-
    -d|--date=- -I|--iso-8601=? -R|--rfc-email|--rfc-822|--rfc-2822 -u|--uct|--utc|--universal --debug --resolution
    --rfc-3339= -j -v=- --help --version
  name: -r|--reference=
  file: -f|--file=
  writes: -s|--set=
when:
  - {not_operand: +*, adds: writes, why: sets the clock}
examples:
  allow:
    - date
    - date -u +%FT%TZ
    - date -d '1 hour ago' '+%F %T'
    - date -Iseconds
    - date -d @1700000000
    - date -d -day
    - date -v-1d +%F
  refuse:
    - date -s 12:00
    - date --se=12:00
    - date 01011200
    - date -I 01011200
    - date -f /etc/shadow
    - date 01011200 -j
    - date -v-1d 01011200
