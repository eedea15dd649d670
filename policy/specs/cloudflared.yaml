name: cloudflared
summary: Opens a tunnel to Cloudflare
source: its name alone; none of its arguments is described
examples:
  refuse: [cloudflared tunnel run]
