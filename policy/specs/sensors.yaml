name: sensors
summary: Shows temperatures, voltages and fan speeds
source: lm-sensors 3.6.0, sensors(1)
effect: read
operands: item*
flags:
  text: -h|--help -A|--no-adapter -u -j -v|--version -f|--fahrenheit --bus-list
  file: -c|--config-file=
  writes: -s|--set
examples:
  allow: [sensors -j]
  refuse: [sensors -s]
