name: pwd
summary: Prints the working folder
source: GNU bash 5.2.15, help pwd
syntax: exact ordered
effect: read
flags: {text: -L -P}
examples:
  allow: [pwd, pwd -P]
