name: newest clients
on:
  schedule:
    - cron: "23 4 * * 1,4"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  hosts:
    runs-on: ubuntu-24.04
    container:
      image: node:22-bookworm
      # The agent clients run in bubblewrap, which makes namespaces of its own.
      options: --privileged
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make test-hosts CLIENTS=newest
      - name: Name the versions that were run
        if: always()
        run: npm --prefix tests/hosts ls --depth=0 || true
