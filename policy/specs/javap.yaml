name: javap
summary: Disassembles Java classes
source: OpenJDK 17.0.15, --help
syntax: words
effect: read
env: {uses: JAVA_HOME CLASSPATH}
operands: ref*
flags:
  text: >-
    --help|-help|-h -version -v|-verbose -l -public -protected -package -p|-private -c -s -sysinfo -constants
    -m|--module= --multi-release=
  ref: --module-path= --class-path|-classpath|-cp= -bootclasspath=
  runs: --system=  # it loads that JDK's own file system provider
when:
  - {operand: '*:*', adds: connects, why: may name a URL}
  - {argument: '@*', adds: opaque, why: may name a file of more arguments}
examples:
  allow: [javap -p -c Main.class, javap -cp app.jar com.example.Main, javap java.lang.String]
  refuse: [javap -J-javaagent:x.jar Main, javap --system ./jdk Main, 'javap https://example.com/A.class']
