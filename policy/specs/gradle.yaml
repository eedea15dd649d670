name: gradle
summary: Builds Java and other projects
source: its version flags, and the words that make it publish or log in
loads: gradle.properties:jvmargs
env: {uses: JAVA_HOME, caches: GRADLE_USER_HOME}
local: true
syntax: exact
flags: {text: --version -v}
when:
  - {flag: --version|-v, no_operand: '*', effect: read}
  - {operand: 'publish publish[A-Z]* *:publish *:publish[A-Z]* jib', effect: run, local: false}
examples:
  allow: [gradle --version, gradle -v]
  refuse: [gradle test, gradle publish, gradle -v publish]
