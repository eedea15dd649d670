name: go
summary: Builds and queries Go packages and modules
source: go 1.26.3, `go help` for each command
syntax: go
# Any command may first fetch the toolchain or the modules that go.mod names. None of the reads runs their code.
needs: network
keys: ~/.netrc
caches: ~/.cache/go-build $GOCACHE ~/go/pkg/mod ~/go/pkg/sumdb $GOMODCACHE
env:
  caches: GOPATH GOMODCACHE GOCACHE
  uses: >-
    GOROOT GOPATH GOBIN GOCACHE GOMODCACHE GOENV GOFLAGS GOWORK GOTOOLCHAIN GOEXPERIMENT GO111MODULE GOPROXY GONOPROXY
    GOPRIVATE GOSUMDB GONOSUMDB GOINSECURE GOVCS
  safe: GOOS GOARCH CGO_ENABLED
  unsafe: GOAUTH GOCACHEPROG
local: true
groups:
  lookup:
    when:
      - operand: '*@*'
        not_operand: github.com/* golang.org/* google.golang.org/* k8s.io/*
        adds: connects
        why: may reach the host in the module's path
  build:
    flags:
      text: >-
        -a -n -p= -race -msan -asan -cover -covermode= -coverpkg= -v -work -x -asmflags=- -buildmode= -buildvcs
        -gcflags=- -json -ldflags=- -mod= -tags= -trimpath
      runs: -toolexec= -exec= -vettool= -fixtool= -overlay= -modfile= -pkgdir= -compiler= -gccgoflags=-
      opaque: -C=
    when:
      - {flag: -ldflags, value: '*-ext* *@*', adds: runs, why: may name a linker to run}
flags: {text: -h|-help, opaque: -C=}
when:
  - {flag: -help, effect: read}
commands:
  version: {effect: read, operands: name*, flags: {text: -m -v -json}}
  help: {effect: read, operands: text*}
  env:
    effect: credentials  # a proxy's URL often holds a password
    syntax: go ordered
    operands: text*
    flags: {text: -json -changed -w -u}
    when:
      - {operand: '*', no_operand: '*PROXY* *AUTH* GOSUMDB', no_flag: -w -u, effect: read}
      - {flag: -w|-u, effect: write}
      - {flag: -w|-u, local: false}
  doc:
    effect: read
    use: lookup
    operands: text text
    flags: {text: -all -c -cmd -short -src -u, runs: -http}
  list:
    effect: read
    syntax: go ordered
    needs: network repository
    use: lookup
    operands: name*
    flags:
      text: -f= -json=? -m -deps -e -find -test -u -versions -retracted -tags= -mod= -buildvcs -race -trimpath
      runs: -compiled -export -toolexec= -overlay= -modfile=
    when:
      - {flag: -mod, not_value: readonly vendor, adds: writes, why: updates go.mod}
      - flag: -u|-versions|-retracted
        not_operand: all github.com/* golang.org/* google.golang.org/* k8s.io/*
        adds: connects
        why: may reach the host in the module's path
  mod:
    commands:
      graph: {effect: read, flags: {text: -go= -x}}
      why: {effect: read, syntax: go ordered, operands: item*, flags: {text: -m -vendor}}
      verify: {effect: read}
      edit:
        effect: write
        syntax: go ordered
        flags: {text: -json -print -fmt}
        when:
          - {flag: -json|-print, effect: read, operands: file}
      tidy:
        effect: write
        flags: {text: -e -v -x -diff -go= -compat=}
        when:
          - {flag: -diff, effect: read}
      download init vendor: {effect: write}
  work:
    commands:
      edit init sync use vendor: {effect: write}
  build: {effect: run, use: build, flags: {text: -o=}}
  install: {like: go build, local: false}
  run: {effect: run, syntax: go ordered, use: build}
  test:
    effect: run
    use: build
    flags: {text: -run= -skip= -count= -short -failfast -timeout= -bench= -benchmem -parallel=}
  vet fix generate: {effect: run, use: build}
  tool: {effect: run, syntax: go ordered, flags: {runs: -modfile= -overlay=, opaque: -C=}}
  bug: {effect: run, local: false}
  get: {effect: write, operands: item*, flags: {text: -t -u -tool}}
  clean fmt: {effect: write}
  telemetry: {effect: write, local: false}
examples:
  allow:
    - go version
    - go version -m ./app
    - go env GOPATH GOROOT
    - go doc -all fmt.Println
    - go list ./...
    - go list -m -u -json all
    - go list -m -versions github.com/spf13/cobra
    - go list -deps -f '{{.ImportPath}}' ./cmd/app
    - go mod graph
    - go mod why -m golang.org/x/net
    - go mod edit -json
    - go mod tidy -diff
    - go help test
  refuse:
    - go env
    - go env GOPROXY
    - go env -w GOFLAGS=-mod=mod
    - go env -u GOPATH
    - go doc -http
    - go list -export -toolexec ./x ./...
    - go list -mod=mod ./...
    - go list -m example.com/a@latest
    - go list -m -versions example.com/a
    - go mod tidy
    - go mod tidy -diff=false
    - go mod edit -go=1.22
    - go mod edit go.mod -json
    - go vet ./...
    - go test ./...
    - go fmt ./...
    - go -h run .
