name: ":"
summary: Does nothing, and succeeds
source: "GNU bash 5.2.15, help :"
like: "true"
examples:
  allow: [":"]
  refuse: [": > file"]
