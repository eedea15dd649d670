name: numastat
summary: Shows memory use by NUMA node
source: numactl 2.0.16, numastat(8)
effect: read
needs: processes
operands: text*
flags: {text: '-c -m -n -p= -s=? -v -V -z'}
examples:
  allow: [numastat -m, numastat -p qemu]
