name: exiftool
summary: Reads and writes the metadata of files
source: ExifTool 12.57, exiftool(1) and its source
# Any other word after a dash names a tag, and writes it if `=` or `<` follows. So only common tags are listed.
syntax: words
effect: read
local: true
env: {unsafe: EXIFTOOL_HOME}
operands: tree*
flags:
  text: >-
    -a -b -c= -csv -d= -D -e -ee -ext= -f -fast -fast2 -g -g0 -g1 -g2 -G -G0 -G1 -G2 -H -j -json -l -m -n -q -r -s -s2
    -s3 -S -sep= -sort -struct -t -T -u -U -v -v2 -v3 -x= -X -ver -list -listw -listf -listg -all -All -common -time:all
    -gps:all -GPS:all -exif:all -EXIF:all -xmp:all -XMP:all -iptc:all -IPTC:all -FileName -FileSize -FileType -MIMEType
    -ImageSize -ImageWidth -ImageHeight -Orientation -Make -Model -LensModel -ISO -FNumber -ExposureTime -FocalLength
    -DateTimeOriginal -CreateDate -ModifyDate -GPSLatitude -GPSLongitude -GPSPosition -Duration -Title -Author -Artist
    -Copyright -Description -Keywords -Software -PageCount -filename -imagesize -make -model -datetimeoriginal
    -createdate -duration
  writes: -o= -w= -W= -tagsFromFile= -geotag= -overwrite_original -delete_original -restore_original
  runs: -config= -if= -p= -api= -use=
  opaque: -@= -stay_open= -srcfile=
when:
  # A Unicode minus starts a flag too, and before 12.38 a name that ends in a bar is run.
  - {operand: '[!A-Za-z0-9_./]* *[|]*', adds: opaque, why: may be read as a flag or a command}
  - {no_operand: '*', operands: file*}
examples:
  allow:
    - exiftool a.jpg
    - exiftool -a -G1 -s a.jpg
    - exiftool -json -DateTimeOriginal photos
    - exiftool -ver
  refuse:
    - exiftool -all= a.jpg
    - exiftool −all= a.jpg
    - exiftool '-FileName<CreateDate' a.jpg
    - exiftool -csv=tags.csv a.jpg
    - exiftool -w txt a.jpg
    - exiftool -if 1 a.jpg
    - exiftool -config x a.jpg
    - exiftool -@ args
    - exiftool 'id |'
    - exiftool credentials.json
