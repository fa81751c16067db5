#!/bin/sh
# Becomes the native program of this system's package. Hooks come this way at every step, so it is
# no Node script. It is packed as both bin/babelci and bin/babel-verify.
self=$0
while [ -L "$self" ]; do
  target=$(readlink "$self")
  case $target in
    /*) self=$target ;;
    *) self=${self%/*}/$target ;;
  esac
done

system=$(uname -sm)
case $system in
  'Linux x86_64') package=babelci-linux-x64 ;;
  'Linux aarch64') package=babelci-linux-arm64 ;;
  'Darwin x86_64') package=babelci-darwin-x64 ;;
  'Darwin arm64') package=babelci-darwin-arm64 ;;
  *)
    echo "babelci: there is no package for $system. Build it from its source." >&2
    exit 2
    ;;
esac

# Node's own search: node_modules in each folder above this one.
folder=$(CDPATH='' cd -P -- "${self%/*}" && pwd)
while [ -n "$folder" ]; do
  folder=${folder%/*}
  program=$folder/node_modules/$package/bin/babelci
  [ -x "$program" ] || continue
  [ "${self##*/}" != babelci ] || exec "$program" "$@"
  # The program tells the two commands apart by its name, which dash cannot set.
  # shellcheck disable=SC2016 # The inner shell expands them.
  exec "$(command -v bash || echo sh)" -c 'exec -a babel-verify "$0" "$@"' "$program" "$@"
done
echo "babelci: the package $package, which holds the program, is not installed." >&2
echo "  Install it beside babelci, and do not omit optional dependencies." >&2
exit 2
