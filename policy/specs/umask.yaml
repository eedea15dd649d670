name: umask
summary: Prints or sets the permissions that new files lack
source: GNU bash 5.2.15, help umask
syntax: words
effect: read
flags: {text: -p -S}
examples:
  allow: [umask, umask -S]
  refuse: [umask 000, umask -S 022, env umask]
