name: pacman
summary: Installs and queries Arch packages
source: pacman 6.0.2, pacman(8)
syntax: exact
effect: run
operands: item*
# A letter means something else under each operation, so the long spellings are flags of their own.
flags:
  text: >-
    -Q|--query -S|--sync -F|--files -T|--deptest -R|--remove -U|--upgrade -D|--database -V|--version -h|--help
    -c --changelog --clean -d --deps -e|--explicit -g|--groups -i|--info -k|--check -l|--list -m|--foreign -n --native
    -o|--owns -p --file -q|--quiet -s --search -t|--unrequired -u --upgrades --sysupgrade -y|--refresh -w|--downloadonly
    -x|--regex --machinereadable -v|--verbose --color= --noconfirm --needed
  writes: --logfile= --cachedir=
  runs: --config= --hookdir= --gpgdir= --sysroot= -r|--root= -b|--dbpath=
when:
  - {flag: -R|-U|-D|-y|-w|--clean|--sysupgrade, effect: run}
  - {flag: -Q|-T|-F, no_flag: -S, effect: read}
  - {flag: -S -s|--search|-i|-l|-g, no_flag: -c -u, effect: read}
  - {flag: --version|--help, no_operand: '*', effect: read}
  - {flag: -Q -p|--file, operands: file*}
examples:
  allow: [pacman -Q, pacman -Qi bash, pacman -Qdt, pacman -Qo /usr/bin/ls, pacman -Ss nginx, pacman -Si nginx]
  refuse:
    - pacman -S nginx
    - pacman -Syu
    - pacman -Sys nginx
    - pacman -Scs
    - pacman -Rs nginx
    - pacman -Fy
    - pacman -Q --config x.conf
    - pacman -Q --logfile out
