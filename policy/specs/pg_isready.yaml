name: pg_isready
summary: Says whether a PostgreSQL server takes connections
source: PostgreSQL 15.18, pg_isready --help
effect: network
needs: network
env:
  uses: PGHOST PGHOSTADDR PGPORT PGDATABASE PGUSER PGSERVICE
  safe: PGHOST PGPORT PGDATABASE PGUSER
server:
  port: 5432
  local_by_default: true
  host_variable: PGHOST
  port_variable: PGPORT
  overrides: [PGHOSTADDR, PGSERVICE]
flags:
  text: -q|--quiet -V|--version -?!|--help -t|--timeout= -U|--username=
  host: -h|--host=
  port: -p|--port=
  database: -d|--dbname=
when:
  - {flag: --version|--help, no_flag: -d -h -p -q -t -U, effect: read}
examples:
  allow: [pg_isready --version]
  refuse: [pg_isready, pg_isready -h db]
