name: free
summary: Prints memory use
source: procps-ng 4.0.2 and conda-forge's later build, option tables
effect: read
flags:
  text: >-
    -b|--bytes --kilo --mega --giga --tera --peta -k|--kibi -m|--mebi -g|--gibi --tebi --pebi -h|--human --si -l|--lohi
    -L|--line -t|--total -v|--committed -s|--seconds= -c|--count= -w|--wide --help -V|--version
examples:
  allow: [free -h, free -m -s 1 -c 3]
  refuse: [free --unknown]
