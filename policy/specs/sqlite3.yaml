name: sqlite3
summary: Runs SQL on a SQLite database
source: SQLite 3.40.1, sqlite3 -help and .help
# The ordinary effect is a query that only reads. It names no host, so it needs no entry in `reach`.
syntax: go
effect: network
local: true
input: sqlite
# Even a read of a database in WAL mode writes its index beside it.
needs: unconfined
env: {unsafe: SQLITE_*}
server: {read_only: -readonly}
operands: sqlite-file query*
flags:
  text: >-
    -ascii -bail -batch -box -column -csv -echo -header -noheader -help -html -json -line -list -markdown -newline=
    -nofollow -nullvalue= -quote -readonly -safe -separator= -stats -table -tabs -version
  writes: -append -A
  runs: -cmd= -init=
  opaque: -interactive -vfs= -zip -deserialize -nonce=
when:
  - {flag: -version|-help, no_operand: '*', effect: read}
  - {operand: '[fF][iI][lL][eE]:*', adds: opaque, why: is a URI that can name another file}
  - {operand: /etc/* /var/lib/*, local: false}
examples:
  allow:
    - sqlite3 --version
    - sqlite3 -header app.db .tables 'select count(*) from jobs'
    - sqlite3 -readonly data 'pragma table_info(jobs)'
  refuse:
    - sqlite3 app.db
    - sqlite3 app.db '.shell id'
    - sqlite3 app.db 'delete from jobs'
    - sqlite3 app.db "select writefile('x', 'y')"
    - sqlite3 -cmd '.shell id' app.db .tables
    - sqlite3 /etc/nologin 'select 1'
    - sqlite3 ~/.config/gcloud/credentials.db .dump
