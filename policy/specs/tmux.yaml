name: tmux
summary: Runs and shows terminal sessions
source: tmux 3.3a, list-commands and tmux(1)
syntax: exact ordered
effect: run
needs: local
env: {uses: TMUX TMUX_PANE TMUX_TMPDIR}
flags:
  text: -2 -u -N -V -L=
  connects: -S=
  writes: -v
  runs: -c= -f= -C
when:
  - {flag: -V, no_operand: '*', effect: read}
global:
  when:
    - {argument: '*;', adds: opaque, why: starts another command}
    - {argument: '*#(* *#%*', adds: runs, why: is a format that may run a shell command}
    # E and T expand their result again, and an unknown name is looked up in the environment.
    - {argument: '*#{*[A-Z]*}* *#{*buffer_* *#{*_proxy*', adds: opaque, why: may run a command or show a secret}
# list-keys and list-commands are left out: they start a server, which runs its configuration.
commands:
  list-sessions|ls: {effect: read, flags: {text: -F= -f=}}
  list-windows|lsw: {effect: read, flags: {text: -a -F= -f= -t=}}
  list-panes|lsp: {effect: read, flags: {text: -a -s -F= -f= -t=}}
  list-clients|lsc: {effect: read, flags: {text: -F= -t=}}
  has-session|has: {effect: read, flags: {text: -t=}}
  show-options|show|show-option: {effect: read, operands: text, flags: {text: -A -g -H -p -q -s -v -w -t=}}
  show-window-options|showw: {effect: read, operands: text, flags: {text: -g -v -t=}}
  show-hooks: {effect: read, flags: {text: -g -p -w -t=}}
  capture-pane|capturep:
    effect: write
    flags: {text: -p -a -C -e -J -N -P -q -E= -S= -t=, writes: -b=}
    when:
      - {flag: -p, effect: read}
  display-message|display:
    effect: write
    operands: text
    flags: {text: -p -c= -F= -t=, writes: -I}
    when:
      - {flag: -p, effect: read}
  show-environment|showenv show-buffer|showb list-buffers|lsb: {effect: credentials}
  new-session|new new-window|neww split-window|splitw send-keys|send run-shell|run source-file|source: {effect: run}
  kill-server kill-session kill-window|killw kill-pane|killp: {effect: write}
examples:
  allow:
    - tmux ls
    - tmux -V
    - "tmux -L work list-panes -a -F '#{session_name}:#{pane_index} #{pane_pid}'"
    - tmux capture-pane -p -t build -S -100
    - tmux display -p '#S'
    - tmux has-session -t build
    - tmux show -g prefix
  refuse:
    - tmux
    - tmux send-keys -t build ls Enter
    - tmux ls ';' kill-server
    - tmux has -t 'a;' kill-server
    - tmux show 'prefix;'
    - tmux ls -F '#(id)'
    - tmux display -p '#{E:status-right}'
    - tmux display -p '#{GITHUB_TOKEN}'
    - tmux capture-pane -t build
    - tmux -c id ls
    - tmux -f conf ls
    - tmux -v ls
    - tmux -S sock ls
    - tmux showenv -g
    - tmux list-keys
