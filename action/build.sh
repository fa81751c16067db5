#!/usr/bin/env bash
# build.sh key       writes the cache key of this checkout's source to GITHUB_OUTPUT
# build.sh into DIR  builds babelci from this checkout, and copies it into DIR
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

case "${1:-}" in
  key)
    digest=$(find CMakeLists.txt include lab schema src -type f -print0 | LC_ALL=C sort -z |
      xargs -0 openssl sha256 -r | openssl sha256 -r)
    echo "key=babelci-${ImageOS:-$(uname -s)}-$(uname -m)-${digest:0:32}" >>"$GITHUB_OUTPUT"
    ;;
  into)
    .ci/packages build
    make
    mkdir -p "$2"
    cp build/babelci "$2/babelci"
    ;;
  *)
    echo "usage: build.sh key | build.sh into DIR" >&2
    exit 2
    ;;
esac
