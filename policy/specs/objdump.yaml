name: objdump
summary: Shows and disassembles object files
source: GNU binutils 2.40 --help
effect: read
env: {unsafe: DEBUGINFOD_*}
operands: file*
use: readelf/binutils
flags:
  text: >-
    -a|--archive-headers -f|--file-headers -p|--private-headers -P|--private= -h|--section-headers|--headers
    -x|--all-headers -d!|--disassemble=? -D|--disassemble-all -s|--full-contents -g|--debugging -e|--debugging-tags
    -G|--stabs -W|--dwarf=? --ctf=? --sframe=? -t|--syms -T|--dynamic-syms -r|--reloc -R|--dynamic-reloc -v|--version
    -i|--info -H|--help -b|--target= -m|--architecture= -j|--section= -M|--disassembler-options= -E|--endian=
    -l|--line-numbers -F|--file-offsets -C!|--demangle=? --recurse-limit --no-recurse-limit -w|--wide -U|--unicode=
    -z|--disassemble-zeroes --start-address= --stop-address= --no-addresses --prefix-addresses --show-raw-insn
    --no-show-raw-insn --insn-width= --adjust-vma= --show-all-symbols --special-syms --inlines --dwarf-depth=
    --dwarf-start= --dwarf-check --ctf-parent= --visualize-jumps=? --disassembler-color=
  # These print whichever files the object's debugging information names.
  opaque: -S|--source --source-comment=? -L|--process-links
examples:
  allow:
    - objdump -d -M intel --no-show-raw-insn app
    - objdump -T libapp.so
    - objdump -s -j .rodata app
  refuse:
    - objdump -s -b binary /etc/shadow
    - objdump @args
    - objdump -S app
