#!/bin/sh
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Builds the fuzzer and runs each target, or all, for that long. Exits 1 after a finding.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-60}
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- tests/fuzz/seeds/*

cmake -S . -B build-fuzz -DCMAKE_CXX_COMPILER="${CXX:-clang++}" -DBABELCI_FUZZ=ON \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only' >/dev/null
cmake --build build-fuzz --target fuzz --parallel "$(getconf _NPROCESSORS_ONLN)"

status=0
for target in "$@"; do
  target=${target##*/}
  work=build-fuzz/runs/$target
  mkdir -p "$work/corpus"
  dictionary=tests/fuzz/dictionaries/$target.dict
  [ -f "$dictionary" ] || dictionary=tests/fuzz/dictionaries/json.dict
  if FUZZ_TARGET=$target build-fuzz/tests/fuzz/fuzz -max_total_time="$seconds" -timeout=20 \
    -max_len=4096 -len_control=20 -print_funcs=0 -dict="$dictionary" -artifact_prefix="$work/" \
    "$work/corpus" "tests/fuzz/seeds/$target" 2>"$work/log"; then
    echo "$target: $(tail -n 1 "$work/log")"
  else
    tail -n 60 "$work/log"
    echo "$target: FAILED; see $work/log"
    status=1
  fi
done
exit "$status"
