name: tail
summary: Prints the end of files
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
operands: file*
flags:
  # Digits are listed one by one so that they bundle, as in `tail -100f`.
  text: >-
    -f!|--follow=? -n|--lines= -F -q|--quiet|--silent -s|--sleep-interval= -v|--verbose -z|--zero-terminated --debug
    --max-unchanged-stats= --pid= --retry -r --help --version -0 -1 -2 -3 -4 -5 -6 -7 -8 -9
  ref: -c|--bytes=  # takes no value in the old form, `tail -5c FILE`
examples:
  allow:
    - tail -f /var/log/syslog
    - tail -n +2 a.csv
    - tail -100 app.log
    - tail -100f app.log
    - tail -Fn0 app.log
    - tail -r app.log
  refuse:
    - tail -n1 /home/user/.aws/credentials
    - tail -500c /etc/shadow
