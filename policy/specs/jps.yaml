name: jps
summary: Lists running Java programs
source: OpenJDK 17.0.15, -help
syntax: exact
effect: read
needs: processes
env: {uses: JAVA_HOME}
operands: connects
flags: {text: -q -m -l -v -V -h|--help, runs: -J=?}
examples:
  allow: [jps, jps -lv]
  refuse: [jps example.com, jps -J-javaagent:x.jar]
