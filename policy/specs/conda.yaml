name: conda
aliases: mamba micromamba
summary: Installs and queries packages and their environments
source: conda 26.7.3 and micromamba 2.9.0, the --help of each command
syntax: exact
caches: ~/.cache/conda
env:
  uses: CONDA_PREFIX CONDA_DEFAULT_ENV CONDA_SHLVL CONDA_ENVS_PATH CONDA_PKGS_DIRS CONDARC MAMBA_ROOT_PREFIX
groups:
  output:
    flags: {text: --json -v|--verbose -q|--quiet}
  environment: {flags: {text: -n|--name=, name: -p|--prefix=}}
global: {use: kubectl/help}
flags: {text: -V|--version}
when:
  - {flag: --version, effect: read}
commands:
  list:
    effect: read
    use: output environment
    operands: text
    flags:
      text: >-
        --show-channel-urls --fields= --reverse -c|--canonical -f|--full-name --explicit --md5 --sha256 -e|--export
        -r!|--revisions --size --no-pip
      reveals: --auth
  info:
    effect: read
    use: output
    flags: {text: --base -e|--envs --size, reveals: -a|--all -s|--system --unsafe-channels}
    when:
      - {flag: --json|--verbose, no_flag: --envs --base, adds: reveals, why: prints environment variables}
  export:
    effect: read
    local: true
    use: output environment
    flags: {text: --format= --no-builds --ignore-channels --from-history, writes: -f|--file=}
  env:
    commands:
      list: {effect: read, use: output, flags: {text: --size}}
      export: {same_as: export}
      create update remove: {effect: run}
      config: {effect: credentials}
  # Its index is kept among the unpacked packages, which a read may not write to.
  search repoquery: {}
  config: {effect: credentials}
  run: {effect: run, local: true, syntax: exact ordered, flags: {text: -n|--name=, opaque: -p|--prefix= --cwd=}}
  install remove|uninstall update|upgrade: {effect: run, operands: item*, flags: {text: -n|--name= -y|--yes}}
  create rename activate deactivate self: {effect: run}
  clean init index package: {effect: write}
  compare doctor notices: {}
examples:
  allow:
    - conda env list
    - conda list -n base numpy
    - conda info --envs
    - conda env export --no-builds
    - micromamba list --json
    - mamba --version
  refuse:
    - conda install numpy
    - conda env remove -n old
    - conda env export -f out.yml
    - conda run -n base python --help
    - conda config --show
    - conda info --unsafe-channels
    - conda list --explicit --auth
