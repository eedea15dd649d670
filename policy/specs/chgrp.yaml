name: chgrp
summary: Changes the group of files
source: GNU coreutils 9.1 and 9.11, --help and option tables
like: chown
examples:
  refuse:
    - chgrp -R app /srv
    - chgrp --reference a b
