name: ulimit
summary: Prints or sets the shell's limits on resources
source: GNU bash 5.2.15, help ulimit
syntax: words
effect: read
flags:
  text: >-
    -H -S -a -b -c -d -e -f -i -k -l -m -n -p -q -r -s -t -u -v -x -P -R -T -Ha -Sa -Hc -Sc -Hl -Sl -Hn -Sn -Hs -Ss -Hu -Su
examples:
  allow: [ulimit -a, ulimit -H -n, ulimit -Sn]
  refuse: [ulimit -n 64, ulimit -n64, ulimit -c unlimited]
