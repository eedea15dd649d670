name: export
summary: Passes variables to later commands
source: GNU bash 5.2.15, help export
syntax: none
effect: run
local: true
env:
  # What runbooks call their placeholders. No program that has a spec reads them.
  safe: NAMESPACE NS POD POD_NAME NODE NODE_NAME CONTAINER DEPLOYMENT SERVICE PVC
examples:
  allow: [export NAMESPACE=shop; kubectl -n $NAMESPACE get pods]
  refuse: [export, export -p, export PATH=/tmp, export KUBECONFIG=./other, export OTHER=1]
