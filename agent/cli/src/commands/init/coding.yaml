# A vetsh policy for an agent that works on a project on this machine.
# `vetsh check 'COMMAND'` explains any verdict, and `vetsh policy schema` lists every key.

# Commands that only read run unasked.
builtin_allowlist: readonly

# Builds, tests, scripts and commits run unasked too, in a sandbox with these rights and no credentials.
# Anything else asks a person first. `vetsh doctor` says whether this machine can enforce it.
workspace:
  write: [., /tmp]
  # The hosts that packages come from, and ports of this machine. A blocked one is named in the result.
  hosts:
    # - packages.example.com
    # - localhost:5432
  # Servers in the sandbox that a browser and the next command can reach.
  ports: [3000, 4200, 5000, 5173, 8000, 8080]
  # Protected files, and hidden ones in the home directory, that builds may read after all.
  read:
    # - .env.test
    # - ~/.config/pip

# Coding agents write `$(…)` and `> FILE` often. With `deny`, neither the sandbox nor a person could let them through.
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
# With `outside: true`, it runs with all of your rights, and so does any code of the project's that it starts.
allow:
  # - git fetch
  # - {prefix: make deploy, outside: true}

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
