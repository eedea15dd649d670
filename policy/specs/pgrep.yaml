name: pgrep
summary: Finds processes by name or attribute
source: procps-ng 4.0.2 and conda-forge's later build, option tables
effect: read
needs: local processes
operands: item
groups:
  select:
    flags:
      text: >-
        --signal= -A|--ignore-ancestors -H|--require-handler -c|--count --cgroup= -f|--full -g|--pgroup= -G|--group=
        -i|--ignore-case -n|--newest -o|--oldest -O|--older= -p|--pid= -P|--parent= -s|--session= -t|--terminal=
        -u|--euid= -U|--uid= -x|--exact -L|--logpidfile --ns= --nslist= -r|--runstates= -h|--help -V|--version
      file: -F|--pidfile=
      reveals: --env=  # tests a guess at a variable's value
use: select
flags: {text: -d|--delimiter= -l|--list-name -a|--list-full -v|--inverse -w|--lightweight --quiet -Q|--shell-quote}
examples:
  allow: [pgrep -af kubelet, pgrep -u root -x sshd, pgrep -P 1]
  refuse: [pgrep --env TOKEN=abc, pgrep -F /etc/shadow]
