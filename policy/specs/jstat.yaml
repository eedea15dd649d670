name: jstat
summary: Prints the counters of a running Java program
source: OpenJDK 17.0.15, -help and -options
syntax: words
effect: read
needs: processes
env: {uses: JAVA_HOME}
operands: item text text
flags:
  text: >-
    -class -compiler -gc -gccapacity -gccause -gcmetacapacity -gcnew -gcnewcapacity -gcold -gcoldcapacity -gcutil
    -printcompilation -t -h3 -h5 -h10 -h20 -options -help|--help
when:
  - {operand: '*[@:/]*', adds: connects, why: may name another host}
examples:
  allow: [jstat -gc 1234, jstat -gcutil -t 1234 1s 5]
  refuse: [jstat -gc 1234@example.com, jstat -J-javaagent:x.jar -gc 1234]
