name: system_profiler
summary: Describes a Mac's hardware and software
source: macOS system_profiler, as zsh 5.9 completes it
syntax: words
effect: read
operands: text*
flags: {text: -usage -listDataTypes -xml -json -detailLevel= -timeout=}
examples:
  allow: [system_profiler SPHardwareDataType, system_profiler -json -detailLevel mini SPDisplaysDataType]
