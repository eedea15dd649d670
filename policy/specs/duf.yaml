name: duf
summary: Shows the free space of file systems
source: duf 0.8.1 --help
syntax: go
effect: read
operands: name*
flags:
  text: >-
    -all -avail-threshold= -hide= -hide-fs= -hide-mp= -inodes -json -only= -only-fs= -only-mp= -output= -sort= -style=
    -theme= -usage-threshold= -version -warnings -width= -h|-help
examples:
  allow: [duf, duf --only local --sort size, duf -json /]
