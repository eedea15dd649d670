name: curl
summary: Sends requests to URLs
source: curl 8.23.0, --help all
# The ordinary effect is an HTTP request that sends no body and prints the answer.
effect: network
local: true
needs: network
env: {unsafe: CURL_HOME CURL_CA_BUNDLE SSLKEYLOGFILE QLOGDIR}
secrets: [-u|--user=, -U|--proxy-user=, -E|--cert=, --proxy-cert=, --oauth2-bearer=, --pass|--proxy-pass=]
operands: url*
groups:
  secrets:
    when:
      - operand: '*/secrets */secrets[/?]* */v1/secret/* */actuator/env* */actuator/heapdump* */actuator/configprops*'
        adds: beyond-reach
        why: may hold credentials
  expanded:
    flags:
      opaque: >-
        --expand-data= --expand-data-ascii= --expand-data-binary= --expand-data-urlencode= --expand-json= --expand-form=
        --expand-header= --expand-proxy-header= --expand-cookie= --expand-url-query= --expand-write-out= --expand-cert=
        --expand-proxy-cert= --expand-pinnedpubkey= --expand-proxy-pinnedpubkey= --expand-time-cond=
        --expand-upload-file= --expand-cacert= --expand-proxy-cacert= --expand-crlfile= --expand-proxy-crlfile=
        --expand-key= --expand-proxy-key= --expand-pubkey= --expand-etag-compare= --expand-knownhosts=
        --expand-random-file= --expand-egd-file= --expand-capath= --expand-proxy-capath= --expand-alt-svc=
        --expand-cookie-jar= --expand-etag-save= --expand-hsts= --expand-libcurl= --expand-output-dir=
        --expand-ssl-sessions= --expand-trace= --expand-trace-ascii= --expand-quote= --expand-ftp-alternative-to-user=
        --expand-mail-rcpt= --expand-config= --expand-engine= --expand-netrc-file= --expand-delegation= --expand-krb=
        --expand-url= --expand-proxy= --expand-preproxy= --expand-proxy1.0= --expand-socks4= --expand-socks4a=
        --expand-socks5= --expand-socks5-hostname= --expand-connect-to= --expand-resolve= --expand-unix-socket=
        --expand-abstract-unix-socket= --expand-doh-url= --expand-dns-servers= --expand-ipfs-gateway= --expand-ftp-port=
        --expand-request-target= --expand-variable= --expand-proto-default= --expand-proto-redir= --expand-output=
        --expand-dump-header= --expand-stderr= --expand-request= --expand-data-raw= --expand-form-string=
use: expanded secrets
flags:
  text: >-
    --anyauth --aws-sigv4= --basic --ca-native --cert-status --cert-type= --ciphers= --compressed --compressed-ssh
    --connect-timeout= -C|--continue-at= --create-file-mode= --crlf --curves= --data-raw=- --digest -q|--disable
    --disable-eprt --disable-epsv --disallow-username-in-url
    --doh-cert-status --doh-insecure --dump-ca-embed -D|--dump-header= --expect100-timeout= -f|--fail
    --fail-early --fail-with-body --false-start --follow --form-escape --form-string= --ftp-account= --ftp-method=
    --ftp-pasv --ftp-pret --ftp-skip-pasv-ip --ftp-ssl-ccc --ftp-ssl-ccc-mode= --ftp-ssl-control -G|--get -g|--globoff
    --happy-eyeballs-timeout-ms= -I|--head -h|--help --hostpubmd5=
    --hostpubsha256= --http0.9 -0|--http1.0 --http1.1 --http2 --http2-prior-knowledge --http3 --http3-only
    --ignore-content-length -k|--insecure --ip-tos= -4|--ipv4 -6|--ipv6 -j|--junk-session-cookies
    --keepalive-cnt= --keepalive-time= --key-type= --limit-rate= -l|--list-only --local-port= -L|--location
    --login-options= --mail-auth= --mail-from= --mail-rcpt-allowfails -M|--manual --max-filesize= --max-redirs=
    -m|--max-time= --mptcp --no-alpn -N|--no-buffer --no-clobber --no-keepalive --no-npn --no-progress-meter
    --no-sessionid --noproxy= --ntlm --oauth2-bearer= --out-null -o|--output= -Z|--parallel --parallel-immediate
    --parallel-max= --parallel-max-host= --pass= --path-as-is --post301 --post302 --post303 --progress-bar --proto=
    --proxy-anyauth --proxy-basic --proxy-ca-native --proxy-cert-type= --proxy-ciphers= --proxy-digest --proxy-http2
    --proxy-http3 --proxy-insecure --proxy-key-type= --proxy-ntlm --proxy-pass= --proxy-service-name=
    --proxy-ssl-allow-beast --proxy-ssl-auto-client-cert --proxy-tls13-ciphers= --proxy-tlsauthtype=
    --proxy-tlspassword= --proxy-tlsuser= --proxy-tlsv1 -U|--proxy-user= -p|--proxytunnel -r|--range= --rate= --raw
    -e|--referer= -R|--remote-time -X|--request= --retry= --retry-all-errors --retry-connrefused --retry-delay=
    --retry-max-time= --sasl-authzid= --sasl-ir --service-name= -S|--show-error -i|--include|--show-headers --sigalgs=
    -s|--silent --skip-existing --socks5-basic --socks5-gssapi --socks5-gssapi-nec --socks5-gssapi-service=
    -Y|--speed-limit= -y|--speed-time= --ssl --ssl-allow-beast --ssl-auto-client-cert --ssl-no-revoke --ssl-reqd
    --ssl-revoke-best-effort -2|--sslv2 -3|--sslv3 --stderr= --styled-output --suppress-connect-headers --tcp-fastopen
    --tcp-nodelay -t|--telnet-option= --tftp-blksize= --tftp-no-options --tls-earlydata --tls-max= --tls13-ciphers=
    --tlsauthtype= --tlspassword= --tlsuser= -1|--tlsv1 --tlsv1.0 --tlsv1.1 --tlsv1.2 --tlsv1.3 --tr-encoding
    --trace-config= --trace-ids --trace-time --upload-flags= -B|--use-ascii -u|--user= -A|--user-agent= -v|--verbose
    -V|--version --vlan-priority=
  ref: >-
    -d|--data=- --data-ascii= --data-binary=- --data-urlencode= --json= -F|--form= -H|--header= --proxy-header=
    -b|--cookie= --url-query= -w|--write-out=- -E|--cert= --proxy-cert= --pinnedpubkey= --proxy-pinnedpubkey=
    -z|--time-cond=
  file: >-
    -T|--upload-file= --cacert= --proxy-cacert= --crlfile= --proxy-crlfile= --key= --proxy-key= --pubkey=
    --etag-compare= --knownhosts= --random-file= --egd-file=
  name: --capath= --proxy-capath=
  writes: >-
    --alt-svc= -c|--cookie-jar= --create-dirs --etag-save= --hsts= --libcurl= --output-dir= -O|--remote-name
    --remote-name-all -J|--remote-header-name --remove-on-error --ssl-sessions= --trace= --trace-ascii= --xattr
    -Q|--quote= --ftp-create-dirs --ftp-alternative-to-user= -a|--append --mail-rcpt=
  runs: -K|--config= --engine= --ntlm-wb
  reveals: >-
    -n|--netrc --netrc-file= --netrc-optional --negotiate --proxy-negotiate --delegation= --krb= --location-trusted
  connects: >-
    --url= -x|--proxy= --preproxy= --proxy1.0= --socks4= --socks4a= --socks5= --socks5-hostname= --connect-to=
    --resolve= --unix-socket= --abstract-unix-socket= --doh-url= --dns-servers= --ipfs-gateway= -P|--ftp-port=
    --request-target=
  beyond-reach: >-
    -:|--next --interface= --dns-interface= --dns-ipv4-addr= --dns-ipv6-addr= --ech= --haproxy-protocol
    --haproxy-clientip=
  opaque: --variable= --proto-default= --proto-redir= --metalink
when:
  - {flag: --version|--help|--manual, no_operand: '*', effect: read}
  - {flag: -o|-D|--stderr, not_value: /dev/null /dev/stdout /dev/stderr -, adds: writes, why: writes a file}
  - {flag: -X, not_value: GET HEAD OPTIONS, adds: writes, why: asks the server for a change}
  - flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json
    no_flag: -G
    adds: writes
    why: sends data to the server
  - flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json --next
    adds: writes
    why: sends data to the server
  - {flag: -X, value: OPTIONS, adds: beyond-reach, why: is neither GET nor HEAD}
  - flag: -L|--follow
    adds: beyond-reach
    why: follows redirects to any host
    instead: leave it out, and add `-i` to see where a redirect leads
  - {flag: -d|--data-ascii|--data-binary|--json, value: '@*', adds: beyond-reach, why: sends a file}
  - {flag: --data-urlencode|--url-query, value: '*@*', adds: beyond-reach, why: may send a file}
  - {flag: -b, not_value: '*=*', adds: beyond-reach, why: sends a file}
  - {flag: --etag-compare, adds: beyond-reach, why: sends a file}
  - {argument: '*_method=*', adds: beyond-reach, why: may change the method}
  - {flag: -F|--form-string|-T, adds: writes, why: uploads to the server}
  - {flag: -T, value: '*[{[]*', adds: opaque, why: is a pattern that curl expands itself}
  - {flag: -F, value: '*[@<]"*', adds: opaque, why: quotes the name of a file}
  - {flag: -w, value: '@* *%output*', adds: writes, why: can send its text to a file}
  - operand: '[!hH]*:/* [fF][iI][lL][eE]:* [!hH0-9lL]*[{[]*'
    adds: opaque
    why: may name a local file or a protocol other than HTTP
  - flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json|-F|--form-string
    no_flag: -G -X
    also: curl -X POST
  - {flag: -T, no_flag: -X, also: curl -X PUT}
  # In the workspace it may fetch, and nothing else.
  - {flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json, no_flag: -G, local: false}
  - {flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json --next, local: false}
  - {flag: -d|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json|--url-query|-H, value: '@*', local: false}
  - {flag: --data-urlencode|--url-query, value: '*@*', local: false}
  - flag: -F|--form-string|-T|-Q|-a|--mail-rcpt|-K|--variable|-n|--netrc-file|--netrc-optional|--negotiate
    local: false
  - flag: --expand-data|--expand-data-ascii|--expand-data-binary|--expand-data-raw|--expand-data-urlencode
    local: false
  - flag: --expand-json|--expand-form|--expand-form-string|--expand-upload-file|--expand-request|--expand-config
    local: false
  - {flag: -X, not_value: GET HEAD, local: false}
  - {argument: '*_method=* *-[mM][eE][tT][hH][oO][dD]*:*', local: false}
  - {flag: -o|--output-dir, value: / /etc /etc/* /usr/local /usr/local/* /usr/bin* /opt /opt/ /var/lib/*, local: false}
examples:
  allow: [curl --version]
  refuse: [curl https://example.com, curl file:///etc/shadow, curl -V -K options, curl -V --url https://example.com]
