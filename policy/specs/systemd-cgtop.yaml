name: systemd-cgtop
summary: Shows the busiest control groups
source: systemd 252, option table
effect: read
needs: local
operands: name
flags:
  text: >-
    -p -t -c -m -i -k -P -1 -d|--delay= -n|--iterations= -b|--batch -r|--raw --depth= --cpu=? --order= --recursive=
    -M|--machine= -h|--help --version
examples:
  allow: [systemd-cgtop -b -n 1 -m]
  refuse: [systemd-cgtop --unknown]
