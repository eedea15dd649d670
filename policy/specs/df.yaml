name: df
summary: Prints the free space of file systems
source: GNU coreutils 9.1 and 9.11, --help and option tables; the usual flags of macOS
effect: read
env: {safe: BLOCK_SIZE DF_BLOCK_SIZE}
operands: name*
flags:
  text: >-
    -a|--all -B|--block-size= -i|--inodes -F= -h|--human-readable -H|--si -k -l|--local -m -P|--portability
    -T|--print-type -t|--type= -v -x|--exclude-type= --output=? --sync --no-sync --total --help --version -b -c -g -n
examples:
  allow:
    - df -h
    - df -iT -x tmpfs /var
    - df --output=pcent /
    - df -g
