# A tag such as v0.3.0 makes a draft release, which a maintainer then publishes.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get upgrade --yes && apt-get install --yes git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Own the checkout, so that git will clone it
        run: chown -R "$(id -u)" .
      - run: .ci/packages ci && make test test-package package
      - name: Check that the tag names this version
        run: test "$(build/babelci --version)" = "babelci ${GITHUB_REF_NAME#v}"
      - name: Add the source of the glibc that was linked, as the LGPL asks
        run: |
          mkdir /tmp/release /tmp/glibc
          cp build/packages/babelci[-_]* /tmp/release
          sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update
          cd /tmp/glibc
          apt-get source --download-only "glibc=$(dpkg-query -W -f '${source:Version}' libc6-dev)"
          tar -cf "/tmp/release/glibc-source-$(uname -m).tar" .
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: /tmp/release
          if-no-files-found: error
  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
