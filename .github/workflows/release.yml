name: Release

# A tag such as v0.2.0 makes a draft release, for a maintainer to publish. A run by hand on a branch only builds.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "rust:1.95-bookworm"}
          - {target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm"}
          - {target: aarch64-apple-darwin, runner: macos-15, container: ""}
          - {target: x86_64-apple-darwin, runner: macos-15-intel, container: ""}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    env:
      TARGET: ${{ matrix.target }}
      # Without it, the C libraries would be built for the runner's own version, whatever the wheel's name says.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Prepare Linux, and fetch the source of the glibc that is linked in
        if: runner.os == 'Linux'
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          # This brings libc6-dev up to a version whose source Debian still serves. valgrind is for the order of the code.
          apt-get install -qq -y --no-install-recommends libc6-dev python3-venv valgrind
          rustup component add llvm-tools
          mkdir -p target/release-files target/glibc-source
          cd target/glibc-source
          apt-get source --download-only "glibc=$(dpkg-query --show --showformat '${source:Version}' libc6-dev)"
          tar -cf "../release-files/glibc-source-$TARGET.tar" -C .. glibc-source
      - name: Prepare macOS
        if: runner.os == 'macOS'
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - name: Check the target and the tag
        run: |
          test "$(rustc --print host-tuple)" = "$TARGET"
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          test "$GITHUB_REF_TYPE" != tag || test "$GITHUB_REF_NAME" = "v$version"
      - name: Build the archive and the wheel
        run: |
          archive=$(scripts/archive)
          wheel=$(scripts/wheel)
          mkdir -p target/release-files
          cp "$archive" "$archive.sha256" "$wheel" target/release-files
      - name: Install and use them
        run: |
          mkdir "$RUNNER_TEMP/archive"
          tar -xzf target/release-files/vetsh-*.tar.gz -C "$RUNNER_TEMP/archive" --strip-components 1
          python3 -m venv "$RUNNER_TEMP/wheel"
          "$RUNNER_TEMP/wheel/bin/pip" install --no-index target/release-files/*.whl
          for bin in "$RUNNER_TEMP"/{archive,wheel}/bin; do
            test "$("$bin/vetsh" -c 'ls | grep -x LICENSE')" = LICENSE
            "$bin/holmes" tool call bash --args '{"command": "grep Apache LICENSE"}' | grep 'Apache License'
          done
          cd agent/python/tests
          "$RUNNER_TEMP/wheel/bin/python" -m unittest test_same_verdicts test_example
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/release-files
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - name: Draft the release
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" files/* --draft --verify-tag --title "vetsh $GITHUB_REF_NAME" \
            --notes "See [the changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
