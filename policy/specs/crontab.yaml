name: crontab
summary: Shows and replaces a user's scheduled jobs
source: Debian cron 3.0pl1-162, crontab(1)
syntax: exact
effect: write
operands: file
flags: {text: -l -r -i -n -u=, runs: -e}
when:
  - {flag: -l, no_flag: -r -e -n, no_operand: '*', effect: read}
examples:
  allow: [crontab -l, crontab -u app -l]
  refuse: [crontab, crontab -r, crontab -lr, crontab jobs, crontab -l jobs, crontab -u -l, crontab -e]
