name: mysql
aliases: mariadb
summary: Runs SQL on a MySQL or MariaDB server
source: MySQL 8.4.2 and MariaDB 10.11.19, mysql --help
# The ordinary effect is a query that only reads.
effect: network
input: mysql
needs: network
keys: ~/.my.cnf ~/.mylogin.cnf
env:
  uses: MYSQL_HOST MYSQL_TCP_PORT MYSQL_UNIX_PORT MYSQL_PWD
  safe: MYSQL_HOST MYSQL_TCP_PORT MYSQL_PWD
  unsafe: MYSQL_HOME MARIADB_HOME MYSQL_GROUP_SUFFIX LIBMYSQL_*
server:
  port: 3306
  local_by_default: true
  host_variable: MYSQL_HOST
  port_variable: MYSQL_TCP_PORT
  read_only: --init-command=SET SESSION TRANSACTION READ ONLY
operands: text
secrets: ['-p|--password=?', '--password1=?', '--password2=?', '--password3=?']
use: client
groups:
  client:
    flags:
      text: >-
        -h|--host= -P|--port= -S|--socket= -u|--user= -p|--password=? --password1=? --password2=? --password3=?
        --skip-password --protocol= --login-path= --defaults-group-suffix= --no-defaults --default-auth=
        --default-character-set= --bind-address= -C|--compress --enable-cleartext-plugin --get-server-public-key --ssl
        --skip-ssl --ssl-mode= --ssl-cipher= --ssl-verify-server-cert --tls-version= -f|--force -v|--verbose
        -V|--version -?|--help
      name: --defaults-file= --defaults-extra-file= --ssl-ca= --ssl-capath= --ssl-cert= --ssl-key=
      reveals: --print-defaults
flags:
  text: >-
    -D|--database= -A|--no-auto-rehash -B|--batch -N|--skip-column-names --column-names -E|--vertical
    -H|--html -X|--xml -t|--table -r|--raw -s|--silent -q|--quick -n|--unbuffered -c|--comments -w|--wait
    -U|--safe-updates --binary-mode --connect-timeout= --max-allowed-packet= --show-warnings
    --line-numbers -L|--skip-line-numbers
  query: -e|--execute=-
  host: -h|--host=
  port: -P|--port=
  beyond-reach: -S|--socket= --login-path= --defaults-group-suffix= --default-auth= --bind-address=
  writes: --tee=
  runs: --pager=? --init-command=
  opaque: --delimiter= --prompt= --local-infile=?
when:
  - {flag: --defaults-file|--defaults-extra-file, adds: opaque, why: can name a host and statements to run}
  - {flag: --default-character-set, not_value: utf8* latin1 ascii, adds: opaque, why: changes how the SQL is read}
  - flag: --version|--help
    no_flag: -e --init-command --pager --tee --defaults-file --defaults-extra-file
    no_operand: '*'
    effect: read
examples:
  allow: [mysql --version, mariadb --help]
  refuse:
    - mysql -h db shop
    - mysql -u root -pWORD
    - mysql --tee out --version
    - mysql -e --version
    - mysql --print-defaults
    - mysql --defaults-file=my.cnf --version
