name: getcap
summary: Shows the capabilities of files
source: libcap 2.66, getcap(8)
effect: read
operands: name*
flags: {text: -h -n -r -v}
examples:
  allow: [getcap -r /usr/bin]
