name: tree
summary: Lists folders as a tree
source: tree 2.1.0 --help
# In a bundle each flag takes its value from the following words (`-Lo 2 FILE` writes FILE), so common bundles are
# listed whole.
syntax: words
effect: read
needs: local  # name service daemons
operands: name*
flags:
  text: >-
    -a -d -l -f -x -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -i -A -S -n -C -X -J -L= -P= -I= -H= -T= --gitignore
    --ignore-case --matchdirs --metafirst --prune --info --noreport --charset= --filelimit= --si --du --timefmt=
    --inodes --device --dirsfirst --filesfirst --sort= --nolinks --fromfile --fflinks --version --help -ad -af -ah -ap
    -aC -aF -da -df -dh -fa -fi -if -ha -sh -hD -Dh -pu -ug -pug -ugp -pugh -pugs -puga -apug -afi -dfi -ifF -Ca -aL=
    -dL= -fL= -hL= -CL= -FL= -adL= -daL= -aI= -dI= -aP= -fP= -L1 -L2 -L3 -L4 -L5 -L6 -L7 -L8 -L9 -ugph
    -aL1 -aL2 -aL3 -aL4 -aL5 -dL1 -dL2 -dL3 -dL4 -dL5 -CL1 -CL2 -CL3 -FL1 -FL2 -FL3 -aCL= -aFL= -ahL= -afL= -Fa -hs
  file: --gitfile= --infofile= --hintro= --houtro=
  writes: -o= -R  # -R leaves a 00Tree.html in each folder
when:
  - {flag: --fromfile, operands: file*}
examples:
  allow:
    - tree
    - tree -a -L 2 -I node_modules /srv
    - tree -dL 1 /
    - tree --du -h
    - tree -L2
    - tree -aL2
  refuse:
    - tree -o out
    - tree -Lo 2 out
    - tree -R -L 1 -H .
    - tree --fromfile /etc/shadow
    - tree -H . --hintro /etc/shadow
