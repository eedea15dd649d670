name: ngrok
summary: Opens a port of this machine to the internet
source: its name alone; none of its arguments is described
examples:
  refuse: [ngrok http 3000]
