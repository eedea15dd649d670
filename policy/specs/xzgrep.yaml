name: xzgrep
aliases: xzegrep xzfgrep
summary: Searches xz files
source: the xzgrep script of XZ Utils 5.4.1
like: zgrep
env: {unsafe: XZ_OPT XZ_DEFAULTS}
examples:
  allow:
    - xzgrep -i error a.xz
    - xzgrep -C 2 -e foo a.xz
  refuse:
    - xzgrep root /etc/shadow
    - xzgrep -f /etc/shadow a.xz
