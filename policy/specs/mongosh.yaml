name: mongosh
aliases: mongo
summary: Runs JavaScript against a MongoDB server
source: '@mongosh/arg-parser 5.6.0, cli-options.js; for mongo, shell_options.idl in mongodb/mongo at 07b1186'
syntax: exact
# The ordinary effect is a query that only reads.
effect: network
input: mongo
needs: network scratch
caches: ~/.mongodb
server: {port: 27017, local_by_default: true}
operands: database runs*
secrets:
  - -p|--password=
  - --tlsCertificateKeyFilePassword|--sslPEMKeyPassword=
  - --awsSecretAccessKey|--awsSessionToken|--awsIamSessionToken=
flags:
  text: >-
    -u|--username= -p|--password= --authenticationDatabase= --authenticationMechanism= --json=?
    --quiet --verbose --norc --retryWrites=? --apiVersion= --tls|--ssl --tlsAllowInvalidCertificates
    --tlsAllowInvalidHostnames --tlsCertificateKeyFilePassword|--sslPEMKeyPassword= --awsAccessKeyId=
    --awsSecretAccessKey= --awsSessionToken= --awsIamSessionToken= -h|--help --version
  name: --tlsCAFile|--sslCAFile= --tlsCertificateKeyFile|--sslPEMKeyFile= --tlsCRLFile=
  query: --eval=
  host: --host=
  port: --port=
  runs: -f|--file=
  opaque: --shell --nodb
when:
  - {operand: '*.js *.mongodb', adds: runs, why: is a script}
  - {flag: --version|--help, no_flag: --eval -f --shell --host, no_operand: '*', effect: read}
examples:
  allow: [mongosh --version, mongo --help]
  refuse: [mongosh -u root -p WORD shop, mongosh --eval --version, mongosh --version --eval 1]
