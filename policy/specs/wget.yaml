name: wget
summary: Downloads URLs
source: GNU Wget 1.21.3, --help
# The ordinary effect is a request that sends no body and saves nothing. `-nv` and the like are `-n` with a value.
effect: network
local: true
needs: network
secrets: [--password=, --http-password=, --ftp-password=, --proxy-password=]
env: {unsafe: WGETRC SYSTEM_WGETRC WGET_ASKPASS SSLKEYLOGFILE}
keys: ~/.netrc
operands: url*
use: curl/secrets
flags:
  text: >-
    -V|--version -h|--help -d|--debug -q|--quiet -v|--verbose --no-verbose --report-speed= -F|--force-html --no-config
    -t|--tries= --retry-connrefused --retry-on-http-error= -O|--output-document= --no-clobber --no-netrc -c|--continue
    --start-pos= --progress= --show-progress -N|--timestamping --no-if-modified-since --no-use-server-timestamps
    -S|--server-response --spider -T|--timeout= --dns-timeout= --connect-timeout= --read-timeout= -w|--wait=
    --waitretry= --random-wait --no-proxy -Q|--quota= --bind-address= --limit-rate= --no-dns-cache
    --restrict-file-names= --ignore-case -4|--inet4-only -6|--inet6-only --prefer-family= --user= --password=
    --ask-password --no-iri --local-encoding= --remote-encoding= --xattr --no-directories --no-host-directories
    --protocol-directories --cut-dirs= --http-user= --http-password= --no-cache --default-page= -E|--adjust-extension
    --ignore-length --header= --compression= --max-redirect= --proxy-user= --proxy-password= --referer= --save-headers
    -U|--user-agent= --no-http-keep-alive --no-cookies --keep-session-cookies --post-data= --method= --body-data=
    --content-disposition --content-on-error --auth-no-challenge --secure-protocol= --https-only --no-check-certificate
    --certificate-type= --private-key-type= --ca-directory= --pinnedpubkey= --ciphers= --no-hsts --ftp-user=
    --ftp-password= --no-remove-listing --no-glob --no-passive-ftp --preserve-permissions --retr-symlinks
    --ftps-implicit --ftps-resume-ssl --ftps-clear-data-connection --ftps-fallback-to-ftp --warc-header=
    --warc-max-size= --warc-cdx --no-warc-compression --no-warc-digests --no-warc-keep-log -l|--level=
    --convert-file-only --strict-comments -A|--accept= -R|--reject= --accept-regex= --reject-regex= --regex-type=
    -D|--domains= --exclude-domains= --follow-ftp --follow-tags= --ignore-tags= -L|--relative -I|--include-directories=
    --trust-server-names -X|--exclude-directories= --no-parent -n=
  file: --post-file= --body-file= --load-cookies= --certificate= --private-key= --ca-certificate= --crl-file=
  writes: >-
    -o|--output-file= -a|--append-output= --rejected-log= --save-cookies= --hsts-file= --warc-file= --warc-tempdir=
    -P|--directory-prefix= -x|--force-directories --unlink --backups= -K|--backup-converted --delete-after
    -k|--convert-links -b|--background
  runs: -e|--execute= --config= --use-askpass=
  connects: -H|--span-hosts -r|--recursive -m|--mirror -p|--page-requisites
  opaque: -i|--input-file= -B|--base= --warc-dedup=
when:
  - {flag: --version|--help, no_operand: '*', effect: read}
  - {operand: '*', no_flag: -O --spider, adds: writes, why: is saved to a file}
  - {flag: -O, not_value: /dev/null /dev/stdout -, adds: writes, why: writes a file}
  - {flag: --method, not_value: GET HEAD OPTIONS, adds: writes, why: asks the server for a change}
  - {flag: --post-data|--post-file|--body-data|--body-file, adds: writes, why: sends data to the server}
  - {flag: --method, value: OPTIONS, adds: beyond-reach, why: is neither GET nor HEAD}
  - {flag: --load-cookies, adds: beyond-reach, why: sends a file}
  - {argument: '*_method=*', adds: beyond-reach, why: may change the method}
  # wget follows redirects unasked, so nothing in the request may tell the server where to send it.
  - {flag: --max-redirect, not_value: '0', adds: beyond-reach, why: follows redirects to any host}
  - operand: '*\?*[.:/]* *[%\\]* *[!:]//* */*://*'
    no_flag: --max-redirect
    adds: beyond-reach
    why: could name a host for the server to redirect to
    instead: add `--max-redirect=0`
  - flag: --header|--referer
    no_flag: --max-redirect
    adds: beyond-reach
    why: could name a host for the server to redirect to
    instead: add `--max-redirect=0`
  # In the workspace it may fetch, and nothing else.
  - {flag: --post-data|--post-file|--body-data|--body-file|-e|--config|--use-askpass, local: false}
  - {flag: --method, not_value: GET HEAD, local: false}
  - {argument: '*_method=* *-[mM][eE][tT][hH][oO][dD]*:*', local: false}
  - {flag: -O, value: / /etc /etc/* /usr/local /usr/local/* /usr/bin* /opt /opt/ /var/lib/*, local: false}
examples:
  allow: [wget --version]
  refuse: ['wget -qO- https://example.com', wget -i urls]
