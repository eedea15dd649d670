# A vetsh policy for an agent that looks into servers, clusters and databases.
# `vetsh check 'COMMAND'` explains any verdict, and `vetsh policy schema` lists every key.

# Commands that only read run unasked. Anything else asks a person first.
builtin_allowlist: readonly

# Where those reads may go through ssh, kubectl exec, docker exec, curl and database clients.
# Nothing but reads goes there. A refusal names the entry that is missing.
reach:
  hosts:
    - localhost
    # - '*.prod.example.com'
    # - 10.20.0.0/16
    # - db.internal:5432
  pods:
    # - shop/*
  containers:
    # - web*

# Changes that may run unasked. A rule is the start of a command.
allow:
  # - kubectl -n staging rollout restart

# Commands that never run, here or on any site above, and that nobody can approve.
deny:
  - prefix: kubectl delete namespace
    reason: it deletes everything in the namespace
  - prefix: helm uninstall
    reason: releases are removed by the team that owns them

# `vetsh policy test` checks these.
tests:
  - {command: kubectl -n shop get pods, expect: allow}
  - {command: curl -s localhost:8080/healthz, expect: allow}
  - {command: curl -X POST localhost:8080/reload, expect: ask}
  - {command: kubectl -n shop exec web -- rm -rf /data, expect: ask}
  - {command: kubectl delete ns shop, expect: deny}
