# A vetsh policy for an agent that works on a project on this machine.
# `vetsh check 'COMMAND'` explains any verdict, and `vetsh policy schema` lists every key.

# Commands that only read run unasked. Anything else asks a person first.
builtin_allowlist: readonly

# Coding agents write `$(…)` and `> FILE` often. With `ask` a person may approve them, and with `deny` nobody can.
subshells: ask
unsafe_arguments: ask

# Where reads may go through curl, database clients, docker exec and ssh.
# Nothing but reads goes there. A refusal names the entry that is missing.
reach:
  hosts:
    - localhost
    # - docs.example.com
  containers:
    # - myapp-*

# Other commands that may run unasked. A rule is the start of a command.
# A build or a test runs the project's code, which the agent can edit.
allow:
  # - git add
  # - cargo test

# Commands that never run, and that nobody can approve.
deny:
  - prefix: git push --force
    reason: it can destroy other people's commits

# `vetsh policy test` checks these.
tests:
  - {command: git log --oneline -5, expect: allow}
  - {command: curl -s localhost:3000/health, expect: allow}
  - {command: cat .env, expect: ask}
  - {command: git push -f origin main, expect: deny}
