# A tag such as v0.4.0 makes a draft release, which a maintainer then publishes.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get upgrade --yes && apt-get install --yes git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Own the checkout, so that git will clone it
        run: chown -R "$(id -u)" .
      - run: make test test-package package
      - name: Check that the tag names this version
        run: test "$(build/babelci --version)" = "babelci ${GITHUB_REF_NAME#v}"
      - name: Add the source of the glibc that was linked, as the LGPL asks
        run: |
          mkdir /tmp/release /tmp/glibc
          # What is the same on every system is taken from one job.
          [ "$(uname -m)" = x86_64 ] || rm build/packages/babelci.rb build/packages/*-source.* build/packages/babelci-[0-9]*.tgz*
          cp build/packages/babelci* /tmp/release
          apt-get install --yes dpkg-dev
          sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update
          cd /tmp/glibc
          apt-get source --download-only "glibc=$(dpkg-query -W -f '${source:Version}' libc6-dev)"
          tar -cf "/tmp/release/glibc-source-$(uname -m).tar" .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: /tmp/release
          if-no-files-found: error
  macos:
    strategy:
      matrix:
        runner: [macos-14, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/homebrew-re2 && make test test-package package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          # What is the same on every system comes from the Linux jobs.
          path: |
            build/packages/babelci-*darwin*
            build/packages/babelci-*macosx*
          if-no-files-found: error
  draft:
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
