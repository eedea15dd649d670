name: mvn
summary: Builds Java projects
source: its version flags, and the words that make it publish or log in
loads: .mvn/jvm.config .mvn/extensions.xml
env: {uses: JAVA_HOME MAVEN_HOME}
local: true
syntax: go
flags: {text: -version -v -help -h}
when:
  - {flag: -version|-v|-help|-h, no_operand: '*', effect: read}
  - {operand: 'deploy deploy:* site-deploy site:deploy release:prepare release:perform jib:build', effect: run, local: false}
examples:
  allow: [mvn --version, mvn -version, mvn -v, mvn --help, mvn -h]
  refuse: [mvn test, mvn deploy, mvn -v deploy]
