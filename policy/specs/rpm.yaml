name: rpm
summary: Installs and queries RPM packages
source: rpm 4.18.0, --help and its rpmpopt aliases
syntax: exact
effect: run
env: {unsafe: RPM_CONFIGDIR RPM_POPTEXEC_PATH}
operands: item*
flags:
  text: >-
    -q|--query -V|--verify -a|--all -f|--file --path -g|--group -p|--package --pkgid --hdrid --triggeredby
    --whatconflicts --whatrequires --whatobsoletes --whatprovides --whatrecommends --whatsuggests --whatsupplements
    --whatenhances --nomanifest -c|--configfiles -d|--docfiles -L|--licensefiles -A|--artifactfiles --noghost --noconfig
    --noartifact --dump -l|--list --qf|--queryformat= -s|--state -i --info --scripts --conflicts --obsoletes --provides
    -R|--requires --recommends --suggests --supplements --enhances --changelog --changes --xml
    --triggers|--triggerscripts --filetriggers --last --dupes --filesbypkg --filecaps --nofiledigest --nofiles --nodeps
    --noscripts|--noscript --nodigest --nosignature --noplugins --querytags --quiet -v|--verbose --version --help
    --install -U|--upgrade -F|--freshen -e|--erase --reinstall -h|--hash --force --test
  writes: --restore --setperms --setugids --setcaps --import --initdb --rebuilddb --addsign --delsign --resign
  # Macros can run commands, and rpm expands them in all of these.
  runs: >-
    --pipe= -E|--eval= -D|--define= --undefine= --macros= --load= --rcfile= -r|--root= --dbpath= --target= --color=
    --httpproxy= --httpport= --i18ndomains= --specfile --showrc
when:
  - {flag: --install|-U|-F|-e|--reinstall, effect: run}
  - {flag: -q, no_flag: -V, effect: read}
  - {flag: -V --noscripts, no_flag: -i, effect: read}
  - {flag: --version|--help|--querytags, no_operand: '*', no_flag: -V, effect: read}
  - {flag: -p, operands: file*}
  - {flag: -p, operand: '*[*?[{~]*', adds: opaque, why: is a pattern that rpm expands itself}
  - {operand: '*%*', adds: runs, why: may be expanded as a macro}
  - {operand: '*://*', adds: connects, why: fetches a URL}
  - {flag: --qf, value: '*expand*', adds: runs, why: expands macros}
examples:
  allow:
    - rpm -qa
    - rpm -qi curl
    - rpm -qf /usr/bin/ls
    - rpm -qa --last
    - rpm -q --qf '%{VERSION}' curl
    - rpm -qlp app.rpm
    - rpm -Va --noscripts
  refuse:
    - rpm -i app.rpm
    - rpm -e curl
    - rpm -qa --pipe sh
    - rpm -E '%(id)'
    - rpm -qp '%(id)'
    - rpm -qp /etc/shadow
    - rpm -qp https://example.com/a.rpm
    - rpm -Va
    - rpm -q --specfile app.spec
