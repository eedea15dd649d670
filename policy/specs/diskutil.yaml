name: diskutil
summary: Shows and changes the disks of a Mac
source: macOS diskutil's usage
syntax: words
commands:
  list: {effect: read, operands: text*, flags: {text: -plist}}
  info|information: {effect: read, operands: name, flags: {text: -plist -all}}
  listFilesystems: {effect: read, flags: {text: -plist}}
  apfs:
    commands:
      list listSnapshots listVolumeGroups: {effect: read, operands: name, flags: {text: -plist}}
  mount mountDisk unmount unmountDisk eject eraseDisk eraseVolume partitionDisk repairVolume: {effect: write}
examples:
  allow: [diskutil list, diskutil list -plist external physical, diskutil info /, diskutil apfs list]
  refuse: [diskutil eraseDisk APFS a disk2, diskutil apfs deleteVolume disk3s1, diskutil unmount disk2]
