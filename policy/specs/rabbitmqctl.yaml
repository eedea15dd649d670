name: rabbitmqctl
summary: Controls a RabbitMQ node
source: its name alone; none of its arguments is described
examples:
  refuse: [rabbitmqctl purge_queue mail]
