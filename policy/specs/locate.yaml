name: locate
aliases: plocate mlocate
summary: Finds files by name in an index
source: plocate 1.1.18 option table
effect: read
env: {unsafe: LOCATE_PATH}
operands: text*
flags:
  text: >-
    -A|--all -b|--basename -c|--count -e|--existing -h|--help -i|--ignore-case -l|--limit= -n= -N|--literal -0|--null
    -r|--regexp -w|--wholename -V|--version --regex
  ref: -d|--database=  # a list, with colons
examples:
  allow:
    - locate nginx.conf
    - locate -i -l 10 '*.pem'
  refuse:
    - locate -d /etc/shadow x
    - locate -d a.db:/etc/shadow x
