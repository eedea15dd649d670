name: ffprobe
summary: Describes media files
source: FFmpeg 5.1.9, ffprobe(1)
syntax: words
effect: read
local: true
env: {unsafe: FFREPORT}
operands: file
flags:
  text: >-
    -L -h|-help|--help -version -buildconf -formats -demuxers -muxers -devices -codecs -decoders -encoders -bsfs
    -protocols -filters -pix_fmts -sample_fmts -layouts -dispositions -colors -v|-loglevel= -hide_banner -unit -prefix
    -byte_binary_prefix -sexagesimal -pretty -of|-print_format= -sections -select_streams= -show_data_hash= -show_error
    -show_format -show_format_entry= -show_entries= -show_packets -show_frames -show_log= -show_streams -show_programs
    -show_chapters -count_frames -count_packets -read_intervals= -show_private_data|-private -show_program_version
    -show_library_versions -show_versions -show_pixel_formats -show_optional_fields= -bitexact
  file: -i=
  writes: -o= -report
  opaque: -f= -show_data  # -f may choose a device or a filter graph, and a playlist's data is that of other files
when:
  - {operand: '*:*', adds: connects, why: may name a protocol}
  - {flag: -i, value: '*:*', adds: connects, why: may name a protocol}
examples:
  allow:
    - ffprobe a.mp4
    - ffprobe -v error -select_streams v:0 -show_entries stream=width,height -of csv=p=0 a.mp4
    - ffprobe -hide_banner -i a.mp4
  refuse:
    - ffprobe http://example.com/a.mp4
    - ffprobe -i concat:a.mp4
    - ffprobe -f lavfi movie=a
    - ffprobe -o out a.mp4
    - ffprobe -report a.mp4
    - ffprobe /etc/shadow
