name: jar
summary: Creates, lists and unpacks Java archives
source: OpenJDK 17.0.15, --help
syntax: exact old
effect: write
local: true
env: {uses: JAVA_HOME}
operands: text*
flags:
  text: >-
    -t|--list -d|--describe-module -c|--create -u|--update -x|--extract -v|--verbose -M|--no-manifest -0|--no-compress
    -e|--main-class= -h|--help --version
  file: -f|--file= -m|--manifest=
  name: -C=
  writes: -i|--generate-index=
  runs: -J=?
when:
  - {flag: -c|-u|-x, effect: write}
  - {flag: -t|-d, effect: read}
  - {flag: --help|--version, no_operand: '*', effect: read}
  - {argument: '@* -J*', adds: opaque, why: may bring in more arguments}
examples:
  allow: [jar tf app.jar, jar -tvf app.jar META-INF, jar --list --file app.jar, jar --version]
  refuse:
    - jar xf app.jar
    - jar cf app.jar .
    - jar -i app.jar
    - jar tf app.jar -J-javaagent:x.jar
    - jar tf app.jar -- -J-javaagent:x.jar
    - jar tf @more
