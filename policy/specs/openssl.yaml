name: openssl
summary: Works with certificates, keys and TLS
source: OpenSSL 3.6.5 and 3.0.19, -help of each command
syntax: go ordered
input: commands
secrets:
  - -pass=
  - -passin=
  - -passout=
  - -password=
  - -proxy_pass=
  - -hmac=
  - -macopt=
  - -srppass=
  - -secret=
  - s_client -psk=
  - s_server -psk=
  - -k=
  - -K=
env: {unsafe: OPENSSL_CONF OPENSSL_CONF_INCLUDE OPENSSL_ENGINES OPENSSL_MODULES RANDFILE SSLKEYLOGFILE}
local: true
flags: {text: -version|-v}
when:
  - {flag: -version|-help, no_operand: '*', effect: read}
global:
  flags:
    text: -help -propquery=
    writes: -out= -writerand=
    runs: -engine= -provider= -provider-path= -provparam= -config=
    opaque: -rand= -passin= -passout=
  when:
    - {argument: '*://*', adds: connects, why: fetches a URL}
    - {argument: '[fF][iI][lL][eE]:* org.openssl.*', adds: opaque, why: is a store that may be any file or engine}
groups:
  digests:
    flags:
      text: >-
        -blake2b512 -blake2s256 -md5 -rmd160 -sha1 -sha224 -sha256 -sha384 -sha512 -sha512-224 -sha512-256 -sha3-224
        -sha3-256 -sha3-384 -sha3-512 -shake128 -shake256 -sm3
  input: {flags: {text: -inform= -outform= -noout -text, file: -in=}}
  trust:
    flags: {text: -no-CAfile -no-CApath -no-CAstore -nameopt=, file: -CAfile=, name: -CApath=, opaque: -CAstore=}
  checks:
    flags:
      text: >-
        -policy= -purpose= -verify_name= -verify_depth= -auth_level= -attime= -verify_hostname= -verify_email=
        -verify_ip= -ignore_critical -issuer_checks -crl_check -crl_check_all -policy_check -explicit_policy
        -inhibit_any -inhibit_map -x509_strict -extended_crl -use_deltas -policy_print -check_ss_sig -trusted_first
        -partial_chain -no_alt_chains -no_check_time -allow_proxy_certs
      connects: -crl_download
commands:
  version: {effect: read, flags: {text: -a -b -d -e -m -f -o -p -r -v -c}}
  help: {effect: read}
  x509:
    effect: read
    use: input digests
    walk: names
    flags:
      text: >-
        -nocert -dateopt= -certopt= -fingerprint -alias -serial -startdate -enddate -dates -subject -issuer -nameopt=
        -email -hash -subject_hash -subject_hash_old -issuer_hash -issuer_hash_old -ext= -ocspid -ocsp_uri -purpose
        -pubkey -modulus -multi -checkend= -checkhost= -checkemail= -checkip=
      reveals: -new -req -x509toreq -key= -signkey= -CA= -CAkey=  # signs with a private key
      writes: -CAserial= -CAcreateserial
  req:
    effect: read
    use: input digests
    flags:
      text: -verify -subject -pubkey -modulus -nameopt= -reqopt= -utf8 -verbose -quiet
      writes: -new -newkey= -x509 -x509v1 -precert -keyout= -CA=
      reveals: -key= -CAkey=
      runs: -keygen_engine=
  crl:
    effect: read
    use: input digests trust
    walk: names
    flags:
      text: -verify -dateopt= -hash -hash_old -issuer -lastupdate -nextupdate -fingerprint -crlnumber
      reveals: -key= -gendelta=
  pkcs7: {effect: read, use: input, flags: {text: -print -print_certs -quiet}}
  crl2pkcs7: {effect: read, flags: {text: -inform= -outform= -nocrl, file: -in= -certfile=}}
  base64: {effect: read, flags: {text: -e -d -a -A, file: -in=}}
  prime: {effect: read, operands: text*, flags: {text: -bits= -checks= -hex -generate -safe}}
  info:
    effect: read
    flags: {text: -configdir -enginesdir -modulesdir -dsoext -dirnamesep -listsep -seeds -cpusettings}
  asn1parse:
    effect: read
    flags: {text: -inform= -noout -offset= -length= -strparse= -strictpem -item= -i -dump -dlimit=, file: -in= -oid=}
  verify:
    effect: read
    use: trust checks
    operands: file*
    walk: names
    flags: {text: -verbose -show_chain -vfyopt=, file: -trusted= -untrusted= -CRLfile=}
  ? >-
    dgst blake2b512 blake2s256 md5 rmd160 sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256
    sha3-384 sha3-512 shake128 shake256 sm3
  :
    effect: read
    use: digests
    operands: file*
    walk: names
    flags:
      text: -list -c -r -hex -binary -xoflen= -hmac= -sigopt=
      file: -verify= -signature=
      reveals: -sign= -prverify=
  ciphers:
    effect: read
    operands: text
    flags: {text: -v -V -stdname -convert= -s -tls1 -tls1_1 -tls1_2 -tls1_3 -psk -srp -ciphersuites=}
  list:
    effect: read
    flags:
      text: >-
        -1 -verbose -select= -commands -standard-commands -all-algorithms -digest-commands -digest-algorithms
        -kdf-algorithms -mac-algorithms -cipher-commands -cipher-algorithms -key-exchange-algorithms -kem-algorithms
        -signature-algorithms -public-key-algorithms -tls-groups -providers -engines -disabled -options= -objects
  rand: {effect: read, operands: text, flags: {text: -base64 -hex}}
  pkey rsa:
    effect: credentials
    use: input
    flags: {text: -check -pubcheck -pubin -pubout -modulus -text_pub}
    when:
      - {flag: -noout|-pubout, no_flag: -text -outform, effect: read}
  ec pkcs8 pkcs12 genrsa genpkey: {effect: credentials}
  s_client:
    effect: network
    local: false
    input: sent
    use: trust checks
    operands: host
    flags:
      text: >-
        -servername= -noservername -4 -6 -showcerts -brief -quiet -crlf -ign_eof -no_ign_eof
        -prexit -status -state -debug -msg -trace -tlsextdebug -starttls= -alpn= -verify= -verify_return_error
        -verify_quiet -reconnect -tls1 -tls1_1 -tls1_2 -tls1_3 -no_tls1 -no_tls1_1 -no_tls1_2 -no_tls1_3 -cipher=
        -ciphersuites= -groups= -curves= -sigalgs= -min_protocol= -max_protocol= -no_ticket -no-interactive -nocommands
      file: -cert= -cert_chain= -key= -sess_in= -psk_session= -early_data= -CRL= -requestCAfile= -xkey= -xcert= -xchain=
      writes: -sess_out= -msgfile= -keylogfile=
      runs: -ssl_client_engine= -ssl_config=
      connects: -proxy= -unix=
      opaque: -pass= -proxy_pass= -keyform=
      host: -connect= -host=
      port: -port=
      beyond-reach: -name=
    when:
      - {flag: -early_data, adds: beyond-reach, why: sends a file}
examples:
  allow:
    - openssl version -a
    - openssl --version
    - openssl sha3-256 app.tar
    - openssl x509 -in /etc/kubernetes/pki/apiserver.crt -noout -dates -subject
    - openssl x509 -noout -fingerprint -sha256
    - openssl req -in app.csr -noout -text
    - openssl verify -CAfile ca.crt app.crt
    - openssl dgst -sha256 app.tar
    - openssl ciphers -v HIGH
    - openssl rsa -in app.pem -noout -modulus
    - openssl crl2pkcs7 -nocrl -certfile ca.crt | openssl pkcs7 -print_certs -noout
  refuse:
    - openssl
    - openssl -version genrsa
    - openssl x509 -in a.crt -out b.crt
    - openssl x509 --out=b.crt
    - openssl x509 -engine ./x.so
    - openssl x509 -in http://example.com/a.crt
    - openssl req -new
    - openssl rsa -in app.pem
    - openssl pkey -in app.pem -noout -text
    - openssl asn1parse -in tls.key
    - openssl dgst /etc/shadow
    - openssl s_client -connect example.com:443
    - openssl list -provider ./x
    - openssl base64 -in tls.key
    - openssl crl2pkcs7 -nocrl -out a.p7b
