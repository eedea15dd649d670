name: clickhouse-client
summary: Runs SQL on a ClickHouse server
source: ClickHouse 18.16.1, clickhouse-client --help, and the manual's page on the client for later flags
# The ordinary effect is a query that only reads.
syntax: exact
effect: network
input: clickhouse
needs: network
keys: ~/.clickhouse-client
loads: clickhouse-client.xml clickhouse-client.yaml clickhouse-client.yml clickhouse-client.conf
secrets: [--password=]
env:
  uses: CLICKHOUSE_HOST CLICKHOUSE_USER CLICKHOUSE_PASSWORD
  safe: CLICKHOUSE_HOST CLICKHOUSE_USER CLICKHOUSE_PASSWORD
server: {port: 9000, local_by_default: true, host_variable: CLICKHOUSE_HOST, read_only: --readonly=1}
operands: database
flags:
  text: >-
    -u|--user= --password= -d|--database= -f|--format= -m|--multiline -n|--multiquery -E|--vertical -t|--time -s|--secure
    --echo --stacktrace --query_id= --max_execution_time= --max_threads= --max_memory_usage= --connect_timeout=
    --receive_timeout= --help -V|--version
  query: -q|--query=
  host: -h|--host=
  port: --port=
  runs: --queries-file= --pager= -C|--config-file= -c|--config= --external
  opaque: --connection=
when:
  - {flag: --version|--help, no_flag: -q -h, no_operand: '*', effect: read}
examples:
  allow: [clickhouse-client --version]
  refuse: [clickhouse-client, "clickhouse-client -q 'select 1'", clickhouse-client --queries-file x.sql --version]
