name: redis-cli
aliases: valkey-cli
summary: Sends commands to a Redis or Valkey server
source: redis-cli 8.8.0 and valkey-cli 9.1.0 --help, and the COMMAND tables of both servers and of Sentinel
# Flags end at the command, so every command has `syntax: none`. With -x, the input can be a subcommand too.
syntax: words ordered ignore-case
input: commands
needs: network
env: {uses: REDISCLI_AUTH VALKEYCLI_AUTH, unsafe: REDISCLI_HISTFILE REDISCLI_RCFILE REDISCLI_CLUSTER_YES}
server: {port: 6379}
secrets: [-a|--pass=, auth=]
flags:
  text: >-
    -t= -n= -r= -i= -d= -D= -2 -3 -4 -6 -c -e --name= --tls --tls-ciphers= --tls-ciphersuites= --mptcp --raw
    --no-raw --csv --json --quoted-json --show-pushes= --verbose --no-auth-warning --help --version --stat --latency
    --latency-history --latency-dist --intrinsic-latency= --bigkeys --memkeys --memkeys-samples= --keystats
    --keystats-samples= --hotkeys --hotkeys-count= --cursor= --top= --scan --pattern=- --quoted-pattern= --count=
    --pipe-timeout= -a|--pass= --user=
  name: --cacert= --cacertdir= --cert= --key=
  writes: --rdb= --functions-rdb= --lru-test= --replica --pipe
  runs: --eval= --ldb --ldb-sync-mode
  connects: -s=
  host: -h=
  port: -p=
  database: -u=
  opaque: --askpass --insecure --sni= -x -X= --quoted-input
when:
  - {flag: --help|--version|--stat|--latency|--latency-history|--latency-dist|--intrinsic-latency, effect: read}
  - {flag: --bigkeys|--memkeys|--keystats|--hotkeys|--scan, effect: read}
  # Each argument is sent on a line of its own, which a server such as memcached would take for a command.
  - flag: -p
    not_value: '6[34][0-9][0-9] 700[0-9] 1[02-9][0-9][0-9][0-9] 263[0-9][0-9] 3000[0-9]'
    adds: connects
    why: is not a usual port for Redis
  - flag: -u
    not_value: '*:6[34][0-9][0-9] *:6[34][0-9][0-9]/[0-9] *:6[34][0-9][0-9]/1[0-5]'
    adds: connects
    why: does not name a usual port for Redis
  - {flag: --eval, also: redis-cli eval}
commands:
  ping echo info role time dbsize lastsave select help: {effect: read, syntax: none, operands: text*}
  hello lolwut monitor: {effect: read, syntax: none}
  subscribe psubscribe ssubscribe: {effect: read, syntax: none, operands: item*}
  exists mget pfcount sdiff sinter sunion: {effect: read, syntax: none, operands: item*}
  keys randomkey scan clusterscan lcs sintercard xread zdiff zinter zintercard zunion:
    effect: read
    syntax: none
    operands: text*
  ? >-
    arcount arget argetrange argrep arinfo arlastitems arlen armget arnext arop arscan bitcount bitfield_ro bitpos
    digest dump expiretime geodist geohash geopos georadius_ro georadiusbymember_ro geosearch get getbit getrange
    hexists hexpiretime hgetall hkeys hlen hpexpiretime hpttl hrandfield hscan hstrlen httl hvals lindex llen
    lpos lrange pexpiretime pttl scard sismember smembers smismember sort_ro srandmember sscan strlen substr ttl type
    vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrange vsim xlen xpending xrange xrevrange zcard zcount
    zlexcount zmscore zrandmember zrange zrangebylex zrangebyscore zrank zrevrange zrevrangebylex zrevrangebyscore
    zrevrank zscan zscore
  : {effect: read, syntax: none, operands: item text*}
  # The modules that come with Redis 8.
  ft._list json.mget ts.mget ts.mrange ts.mrevrange ts.queryindex: {effect: read, syntax: none, operands: text*}
  ? >-
    bf.card bf.exists bf.info bf.mexists cf.count cf.exists cf.info cf.mexists cms.info cms.query ft.aggregate
    ft.dictdump ft.explain ft.explaincli ft.info ft.profile ft.search ft.spellcheck ft.sugget ft.suglen ft.syndump
    ft.tagvals json.arrindex json.arrlen json.objkeys json.objlen json.strlen json.type tdigest.cdf tdigest.info
    tdigest.max tdigest.min tdigest.quantile tdigest.rank topk.count topk.info topk.list topk.query ts.get ts.info
    ts.range ts.revrange
  : {effect: read, syntax: none, operands: item text*}
  hget hmget json.get: {effect: read, syntax: none, operands: item selector*}
  sort georadius georadiusbymember:
    effect: read
    syntax: none ignore-case
    operands: item text*
    when:
      - {operand: store storedist, adds: writes, why: stores the result}
  touch: {effect: write, syntax: none, operands: item*}
  del: {effect: write, also: redis-cli unlink, syntax: none, operands: item*}
  unlink getdel: {effect: write, also: redis-cli del, syntax: none, operands: item*}
  flushall: {effect: write, also: redis-cli flushdb, syntax: none}
  ? >-
    append ardel ardelrange arinsert armset arring arseek arset bitfield decr decrby delex delifeq expire expireat
    geoadd getex getset hdel hexpire hexpireat hgetdel hgetex hincrby hincrbyfloat hmset hpersist hpexpire
    hpexpireat hset hsetex hsetnx incr incrby incrbyfloat increx linsert lpop lpush lpushx lrem lset ltrim move persist
    pexpire pexpireat pfadd psetex restore rpop rpush rpushx sadd set setbit setex setnx setrange spop srem vadd vrem
    vsetattr xack xackdel xadd xautoclaim xcfgset xclaim xdel xdelex xidmprecord xnack xsetid xtrim zadd zincrby zpopmax
    zpopmin zrem zremrangebylex zremrangebyrank zremrangebyscore
  : {effect: write, syntax: none, operands: item text*}
  ? >-
    bgrewriteaof bgsave bitop blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax bzpopmin copy debug failover
    flushdb geosearchstore lmove lmpop migrate mset msetex msetnx pfdebug pfmerge psync publish rename renamenx replconf
    replicaof|slaveof restore-asking rpoplpush save sdiffstore shutdown sinterstore smove spublish sunionstore swapdb
    sync trimslots xgroup xreadgroup zdiffstore zinterstore zmpop zrangestore zunionstore
  : {effect: write, syntax: none}
  eval fcall fcall_ro: {effect: run, syntax: none}
  eval_ro evalsha evalsha_ro: {effect: run, also: redis-cli eval, syntax: none}
  config:
    syntax: none ignore-case
    input: commands
    commands:
      get:
        effect: read
        operands: item*
        when:
          - selects: requirepass masterauth primaryauth tls-key-file-pass tls-client-key-file-pass
            adds: reveals
            why: matches a setting that holds a password
      help: {effect: read}
      resetstat rewrite set: {effect: write}
  acl:
    syntax: none ignore-case
    input: commands
    commands:
      cat dryrun help users whoami: {effect: read, operands: text*}
      log:
        effect: read
        operands: text
        when:
          - {operand: reset, effect: write}
      getuser list: {effect: credentials}
      deluser load save setuser: {effect: write}
      genpass: {effect: credentials}
  client:
    syntax: none ignore-case
    input: commands
    commands:
      getname getredir help id info list trackinginfo: {effect: read, operands: text*}
      kill pause unblock unpause: {effect: write}
  cluster:
    syntax: none ignore-case
    input: commands
    commands:
      ? >-
        count-failure-reports countkeysinslot getkeysinslot getslotmigrations help info keyslot links myid myshardid
        nodes replicas|slaves shards slot-stats slots
      : {effect: read, operands: text*}
      ? >-
        addslots addslotsrange bumpepoch cancelslotmigrations delslots delslotsrange failover flushslot flushslots
        forget meet migrateslots migration replicate reset saveconfig set-config-epoch setslot syncslots
      : {effect: write}
  command:
    effect: read
    syntax: none ignore-case
    commands:
      count docs getkeys getkeysandflags help info list: {effect: read, operands: text*}
  slowlog commandlog:
    syntax: none ignore-case
    input: commands
    commands:
      get help len: {effect: read, operands: text*}
      reset: {effect: write}
  latency:
    syntax: none ignore-case
    input: commands
    commands:
      doctor graph help histogram history latest: {effect: read, operands: text*}
      reset: {effect: write}
  memory:
    syntax: none ignore-case
    input: commands
    commands:
      doctor help malloc-stats stats usage: {effect: read, operands: text*}
      purge: {effect: write}
  hotkeys:
    syntax: none ignore-case
    input: commands
    commands:
      get help: {effect: read}
      reset start stop: {effect: write}
  module:
    syntax: none ignore-case
    input: commands
    commands:
      help list: {effect: read}
      load loadex: {effect: run}
      unload: {effect: write}
  function:
    syntax: none ignore-case
    input: commands
    commands:
      dump help list stats: {effect: read, operands: text*}
      load restore: {effect: run}
      delete flush kill: {effect: write}
  script:
    syntax: none ignore-case
    input: commands
    commands:
      exists help show: {effect: read, operands: text*}
      debug flush kill load: {effect: write}
  object:
    syntax: none ignore-case
    commands:
      encoding freq help idletime refcount: {effect: read, operands: item}
  pubsub:
    syntax: none ignore-case
    commands:
      channels help numpat numsub shardchannels shardnumsub: {effect: read, operands: text*}
  xinfo:
    syntax: none ignore-case
    commands:
      consumers groups help stream: {effect: read, operands: item text*}
  sentinel:
    syntax: none ignore-case
    input: commands
    commands:
      ? >-
        ckquorum get-master-addr-by-name get-primary-addr-by-name help info-cache master masters myid pending-scripts
        primaries primary replicas|slaves sentinels
      : {effect: read, operands: item*}
      config:
        commands:
          get: {effect: credentials}
          set: {effect: write}
      debug failover flushconfig is-master-down-by-addr monitor remove reset set simulate-failure: {effect: write}
  --cluster:
    syntax: words
    commands:
      check info: {effect: network, operands: item text, flags: {text: --cluster-search-multiple-owners}}
      call: {effect: run, operands: item runs*}
      add-node backup create del-node fix import rebalance reshard set-timeout: {effect: write}
examples:
  allow:
    - redis-cli ping
    - redis-cli FT.INFO products
    - redis-cli json.get cart:1 .items
    - redis-cli -p 6380 -n 2 INFO memory
    - redis-cli ZRANGE board 0 -1 WITHSCORES
    - redis-cli Slowlog Get 10
    - redis-cli CONFIG GET 'maxmemory*'
    - redis-cli client list
    - redis-cli -c cluster nodes
    - redis-cli -p 26379 sentinel get-master-addr-by-name main
    - redis-cli --scan --pattern 'session:*'
    - redis-cli --bigkeys -i 0.1
    - valkey-cli memory usage cart:1
    - redis-cli hget user:1 name
  refuse:
    - redis-cli
    - echo flushall | redis-cli -n 1
    - redis-cli FLUSHALL
    - redis-cli -n get del key
    - redis-cli flushall --help
    - redis-cli --pattern --scan
    - redis-cli --scan --pipe
    - redis-cli -h localhost ping
    - redis-cli --scan --cluster fix 127.0.0.1:6379
    - redis-cli -h example.com ping
    - redis-cli -u redis://example.com ping
    - redis-cli -p 11211 echo flush_all
    - redis-cli config get RequirePass
    - redis-cli config get '*'
    - redis-cli config get port 'm[a]ster*'
    - redis-cli -x config get
    - redis-cli --quoted-input config get '"\x2a"'
    - redis-cli acl list
    - redis-cli acl log RESET
    - redis-cli sort ids STORE sorted
    - redis-cli --eval script.lua get
    - redis-cli --rdb dump.rdb ping
    - redis-cli eval_ro 'return 1' 0
    - redis-cli hget user:1 password
    - echo flushall | redis-cli
    - echo -n resetstat | redis-cli -x config
