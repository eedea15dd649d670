name: localectl
summary: Shows or changes the system's locale and keymap
source: systemd 252, localectl(1)
effect: read
needs: local
env: {unsafe: SYSTEMD_PAGER SYSTEMD_LESS}
global: {use: systemctl/common systemctl/remote}
commands:
  status list-locales list-keymaps: {effect: read}
  set-locale set-keymap: {effect: write}
examples:
  allow: [localectl, localectl list-locales]
  refuse: [localectl set-locale C, localectl -H web-1]
