name: keytool
summary: Manages Java key stores and prints certificates
source: OpenJDK 17.0.15, the -help of each command
syntax: words
effect: write
secrets: [-storepass=, -keypass=, -srcstorepass=, -deststorepass=, -srckeypass=, -destkeypass=, -new=]
env: {uses: JAVA_HOME}
operands: text*
# The commands that write are left out, so that one of them beside a read is an unknown flag.
flags:
  text: >-
    -printcert -printcertreq -printcrl -list -showinfo -tls -help|--help|-h -rfc -v -alias= -cacerts -storepass=
    -storetype= -trustcacerts
  file: -file= -jarfile= -keystore=
  connects: -sslserver=
  runs: -addprovider= -providerclass= -providerpath= -providerarg=
when:
  - {flag: -printcert|-printcertreq|-printcrl|-list|-showinfo|-help, no_operand: '*', effect: read}
  - {flag: -file|-jarfile, value: '*:*', adds: connects, why: may name a URL}
  - {argument: '@*', adds: opaque, why: may name a file of more arguments}
examples:
  allow: [keytool -printcert -file a.crt, keytool -list -cacerts -storepass changeit, keytool -printcert -jarfile a.jar]
  refuse:
    - keytool -genkeypair -alias a
    - keytool -list -delete -alias a
    - keytool -list -keystore app.jks
    - keytool -printcert -sslserver example.com
    - keytool -printcrl -file https://example.com/a.crl
    - keytool -list -providerpath x.jar -providerclass X
