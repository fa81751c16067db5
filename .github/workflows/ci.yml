name: ci
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    # The linters' findings depend on their versions, so every run uses Debian 12's.
    container:
      image: node:20-bookworm
      # The agent clients run in bubblewrap, which makes namespaces of its own.
      options: --privileged
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script: [run, portability]
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ matrix.script }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.script }}-
      - name: Own the checkout, so that git will clone it
        run: chown -R "$(id -u)" .
      - run: bash .ci/${{ matrix.script }}
  native:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-14, ubuntu-24.04-arm]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - if: runner.os == 'macOS'
        run: .ci/homebrew-re2
      - run: make demo test test-package
      - run: action/test-local.sh build/babelci
