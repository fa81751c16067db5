name: handoff
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # check needs the history since the merge base
          persist-credentials: false
      - uses: OWNER/babelci/action@main # wherever you get babelci from; pin a commit
        with:
          attest: true
