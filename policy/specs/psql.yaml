name: psql
summary: Runs SQL on a PostgreSQL server
source: PostgreSQL 15.18, psql --help and libpq's connection strings
# The ordinary effect is a query that only reads.
effect: network
input: postgres
needs: network
keys: ~/.pgpass $PGPASSFILE ~/.pg_service.conf $PGSERVICEFILE ~/.postgresql ~/.psqlrc $PGSSLKEY
env:
  uses: PGHOST PGHOSTADDR PGPORT PGDATABASE PGUSER PGPASSWORD PGPASSFILE PGSERVICE PGSERVICEFILE PGSSL* PGTZ
  safe: PGHOST PGPORT PGDATABASE PGUSER PGPASSWORD PGSSLMODE PGCONNECT_TIMEOUT PGAPPNAME
  unsafe: PGOPTIONS PGCLIENTENCODING PGSYSCONFDIR PSQLRC PSQL_*
server:
  port: 5432
  local_by_default: true
  host_variable: PGHOST
  port_variable: PGPORT
  overrides: [PGHOSTADDR, PGSERVICE]
  read_only: PGOPTIONS=-c default_transaction_read_only=on
operands: database text
flags:
  text: >-
    -v|--set|--variable= -V|--version -X|--no-psqlrc -1|--single-transaction -?!|--help=? -a|--echo-all -b|--echo-errors
    -e|--echo-queries -E|--echo-hidden -n|--no-readline -q|--quiet -A|--no-align --csv -F|--field-separator= -H|--html
    -P|--pset= -R|--record-separator= -t|--tuples-only -T|--table-attr= -x|--expanded -z|--field-separator-zero
    -0|--record-separator-zero -U|--username= -w|--no-password -W|--password
  query: -c|--command=- -l|--list!
  host: -h|--host=
  port: -p|--port=
  database: -d|--dbname=
  writes: -L|--log-file=
  runs: -f|--file= -o|--output=
  opaque: -s|--single-step -S|--single-line
when:
  - {flag: --version|--help, no_flag: -c -l -f -d -h, no_operand: '*', effect: read}
  - flag: -v
    not_value: ON_ERROR_STOP=* VERBOSITY=* ECHO=* QUIET=*
    adds: opaque
    why: sets a variable, whose value psql may put into the SQL
examples:
  allow: [psql --version]
  refuse: [psql, "psql -c 'select 1'", "psql -V -c 'drop table t'", psql -f x.sql --version]
