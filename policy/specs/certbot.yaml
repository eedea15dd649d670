name: certbot
summary: Obtains and installs certificates
source: its name alone; none of its arguments is described
examples:
  refuse: [certbot renew]
