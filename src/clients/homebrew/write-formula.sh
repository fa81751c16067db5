#!/bin/sh
# Writes the source archive of the last commit, and a Homebrew formula that builds it.
# Usage: write-formula.sh VERSION FOLDER [ADDRESS]    ADDRESS is where the archive will be served.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
folder=$(cd "$2" && pwd)
archive=babelci-$1-source.tar.gz
cd "$here/../../.."
if [ ! -e .git ]; then
  echo "No formula is written, since this is not a git checkout."
  exit
fi

git archive --prefix "babelci-$1/" --output "$folder/$archive" HEAD
URL=${3:-file://$folder}/$archive SHA256=$(openssl sha256 -r "$folder/$archive" | cut -d ' ' -f 1) \
  perl -pe 's/@(URL|SHA256)@/$ENV{$1}/; $_ = "" if $. == 1' "$here/babelci.rb.in" >"$folder/babelci.rb"
echo "Wrote $folder/babelci.rb."
