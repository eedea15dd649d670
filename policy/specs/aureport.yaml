name: aureport
summary: Summarizes the audit log
source: audit 3.0.9, aureport(8)
syntax: words
effect: read
needs: local  # name service daemons
local: true
flags:
  text: >-
    -au|--auth -a|--avc --comm -c|--config -cr|--crypto -e|--event --escape= -f|--file --failed -h|--host --help
    -i|--interpret --input-logs --integrity -k|--key -l|--login -m|--mods -ma|--mac -n|--anomaly --node=
    -nc|--no-config -p|--pid -r|--response -s|--syscall --success --summary -t|--log -te|--end=+ -ts|--start=+
    -tm|--terminal -u|--user -v|--version --virt -x|--executable
  tree: -if|--input=
  reveals: --tty
examples:
  allow: [aureport --summary, aureport -au --failed -ts today]
  refuse: [aureport --tty]
