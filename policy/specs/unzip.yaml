name: unzip
summary: Lists and unpacks ZIP archives
source: UnZip 6.00 -h
syntax: exact ordered
effect: write
local: true
secrets: [-P=]
env: {unsafe: UNZIP UNZIPOPT ZIPINFO ZIPINFOOPT}
operands: file text*
flags:
  text: -l -v -t -p -c -z -Z -1 -2 -h -f -u -n -o -q -a -j -U -C -L -X -V -K
  name: -d=
  writes: -T
  opaque: -P=
when:
  - {flag: -l|-v|-t|-p|-c|-z|-Z, no_flag: -d, no_operand: '-*', effect: read}  # after --, `-l` cancels an earlier -l
  - {flag: -p|-c, operands: file pattern*}
  - {no_flag: -p -c, flag: -l|-v|-t|-Z, walk: names}
  - {flag: -h, no_operand: '*', effect: read}
examples:
  allow:
    - unzip -l a.zip
    - unzip -p app.jar META-INF/MANIFEST.MF
    - unzip -tq a.zip
    - unzip -Z1 a.zip
    - unzip -p app.zip '*.json'
    - unzip -l app.zip .env
    - unzip -h
  refuse:
    - unzip a.zip
    - unzip a.zip -l '*'
    - unzip -l --l a.zip
    - unzip -l -- -l a.zip
    - unzip -d -l a.zip
    - unzip -lT a.zip
    - unzip -p /home/user/.ssh/keys.zip
    - unzip -p app.zip .env
    - unzip -c app.zip '*/.en?'
    - unzip -p app.zip '*.key'
