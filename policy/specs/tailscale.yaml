name: tailscale
summary: Controls a Tailscale node
source: its name alone; none of its arguments is described
examples:
  refuse: [tailscale up]
