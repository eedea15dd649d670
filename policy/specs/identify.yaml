name: identify
summary: Describes image files
source: ImageMagick 6 and 7, identify(1)
syntax: words
effect: read
needs: scratch
env: {unsafe: MAGICK_*}
operands: file*
flags:
  text: >-
    -format= -verbose -ping -quiet -precision= -units= -regard-warnings -unique -moments -list= -version|--version -help
when:
  # A prefix or an ending chooses the decoder, and some decoders follow scripts, fetch addresses or delete the file.
  - {operand: '*[!A-Za-z0-9_./[:space:]+,-]*', adds: opaque, why: may choose a decoder or a list of files}
  - not_operand: >-
      *.png *.jpg *.jpeg *.gif *.webp *.bmp *.ico *.tif *.tiff *.heic *.avif *.PNG *.JPG *.JPEG *.GIF *.HEIC
    adds: opaque
    why: may be a script or need another program
  - {operand: '+*', adds: opaque, why: is read as a flag}
  - {flag: -format, value: '*@*', adds: opaque, why: may read a file}
examples:
  allow: [identify a.png, "identify -format '%wx%h' a.jpg", identify -verbose 'my photo.JPG']
  refuse:
    - identify ephemeral:a.png
    - identify a.msl
    - identify @list.png
    - identify -format @/etc/shadow a.png
    - identify -write out.png a.png
