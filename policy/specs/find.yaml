name: find
summary: Finds files
source: GNU findutils 4.9.0, find --help and find(1)
syntax: words
effect: read
local: true
operands: name*
flags:
  text: >-
    -H -L -P -D= -O0 -O1 -O2 -O3 ( ) ! , -not -a|-and -o|-or -daystart -follow -nowarn -warn -regextype= -depth|-d
    -maxdepth= -mindepth= -mount|-xdev -noleaf -ignore_readdir_race -noignore_readdir_race -help|--help
    -version|--version -amin= -anewer= -atime= -cmin= -cnewer= -context= -ctime= -empty -executable -false -fstype=
    -gid= -group= -ilname=- -iname=- -inum= -ipath|-iwholename=- -iregex=- -links= -lname=- -mmin= -mtime= -name=-
    -newer= -nogroup -nouser -path|-wholename=- -perm=- -readable -regex=- -samefile= -size= -true -type= -uid= -used=
    -user= -writable -xtype= -ls -print -print0 -printf=- -prune -quit -neweraa= -neweraB= -newerac= -neweram= -newerat=
    -newerBa= -newerBB= -newerBc= -newerBm= -newerBt= -newerca= -newercB= -newercc= -newercm= -newerct= -newerma=
    -newermB= -newermc= -newermm= -newermt=
  file: -files0-from=
  writes: -delete -fls= -fprint= -fprint0= -fprintf==
  command: -exec=;
  # These run the command in each file's own folder, or ask on the terminal.
  runs: -execdir=; -ok=; -okdir=;
examples:
  allow:
    - find / -xdev -size +100M -name '*.log'
    - find . \( -name a -o -name -delete \) -print
    - find /var/log -name '*.log' -exec grep -l error {} +
    - find . -name *.txt
    - find ~/.ssh -type f -exec ls -l {} \;
  refuse:
    - find . -delete
    - find . -fprintf out %p
    - find . -exec rm {} +
    - find . -exec echo + \; -delete
    - find ~ -exec cat {} \;
    - find . -name .env -exec cat {} \;
    - find . -exec sh -c 'cat {}' \;
    - find . -exec uniq {} +
    - find . -exec {} \;
    - find *
