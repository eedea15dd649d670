name: mediainfo
summary: Describes media files
source: MediaInfo 23.04, mediainfo(1)
syntax: exact
effect: read
operands: tree*
walk: names
flags:
  text: >-
    -h|--Help|--help --Version|--version -f|--Full|--full --Output|--output=? --Inform|--inform=? --Info-Parameters
    --Language=?
  writes: --LogFile=?
when:
  - {argument: '*://*', adds: opaque, why: names an address or a template file}
examples:
  allow: [mediainfo a.mkv, mediainfo --Output=JSON a.mkv, "mediainfo '--Inform=Video;%Width%' a.mkv"]
  refuse:
    - mediainfo --LogFile=out a.mkv
    - mediainfo http://example.com/a.mkv
    - mediainfo --Inform=file:///etc/shadow a.mkv
