name: s3cmd
summary: Manages S3 storage
source: its name alone; none of its arguments is described
examples:
  refuse: [s3cmd del s3://logs/a]
