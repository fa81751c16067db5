#!/usr/bin/env bash
# Runs the Action's entry point as a runner would, in scratch repositories.
# usage: action/test-local.sh [BABELCI]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
binary=$(realpath "${1:-$root/build/babelci}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GIT_CONFIG_GLOBAL=$scratch/gitconfig GIT_CONFIG_NOSYSTEM=1
printf '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n' >"$GIT_CONFIG_GLOBAL"
passed=0
failed=0

tally() {
  local name=$1
  shift
  if "$@"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAILED: $name"
    sed 's/^/  | /' "$scratch/output" "$scratch/log"
  fi
}

# expect NAME "EXIT VERDICT DIFF-VERDICT" VARIABLE=VALUE...
expect() {
  local name=$1 wanted=$2 status=0
  shift 2
  : >"$scratch/output"
  : >"$scratch/summary"
  env -u GITHUB_BASE_REF -u GITHUB_EVENT_PATH INPUT_BINARY="$binary" GITHUB_OUTPUT="$scratch/output" \
    GITHUB_STEP_SUMMARY="$scratch/summary" "$@" "$root/action/entrypoint.sh" >"$scratch/log" 2>&1 ||
    status=$?
  tally "$name" test "$status $(cut -d= -f2 "$scratch/output" | xargs)" = "$wanted"
}

shows() { tally "$1 shows $2" grep -qF -- "$2" "$1"; }
lacks() { ! grep -qE -- "$2" "$1"; }
babelci() { "$binary" "$@" >/dev/null; }
commit() { git add -A && git commit -qm "$1"; }

cp -r "$root/examples" "$scratch/files"
cd "$scratch/files"
owner=INPUT_EXPECT=expect.json
earlier=INPUT_AGAINST=clean-handoff.json
expect "a pass" "0 PASS" INPUT_HANDOFF=clean-handoff.json "$owner" INPUT_JSON_REPORT=out/r.json INPUT_VERSION=0.2.0
shows out/r.json '"schema": "babel-verify/0.1"'
shows "$scratch/summary" "| structure | verified"
expect "a failure" "1 FAIL REFUSE" INPUT_HANDOFF=corrupted-handoff.json "$owner" "$earlier" INPUT_SARIF=r.sarif
shows "$scratch/log" "::error file=corrupted-handoff.json,line="
tally "one SARIF run holds both results" test "$(python3 -c '
import json
[run] = json.load(open("r.sarif"))["runs"]
print(*[result["ruleId"] for result in run["results"]], len(run["tool"]["driver"]["rules"]))')" = \
  "RETAINED_CONSTRAINT_MISSING must-constraint-removed 2"
expect "a refusal that verify cannot see" "1 FAIL REFUSE" INPUT_HANDOFF=decision-reversed.json "$earlier"
expect "a review" "0 REVIEW REVIEW" INPUT_HANDOFF=artifact-dropped.json "$earlier"
expect "a strict review" "3 REVIEW REVIEW" INPUT_HANDOFF=artifact-dropped.json "$earlier" INPUT_STRICT=true
expect "a broken structure" "1 FAIL" INPUT_HANDOFF=overlong-id.json "$earlier"
expect "a first handoff file" "0 PASS" INPUT_HANDOFF=clean-handoff.json INPUT_AGAINST=absent.json
shows "$scratch/log" "nothing was compared"
expect "a required layer" "1 FAIL" INPUT_HANDOFF=clean-handoff.json "INPUT_REQUIRE=identity, external truth"
expect "a signed receipt" "0 PASS" INPUT_HANDOFF=receipt-signed.json INPUT_EXPECT=receipt-signed.expect.json \
  INPUT_RECEIPT=receipt-signed.receipt.json "INPUT_REQUIRE=external truth"
expect "a missing handoff" "2 ERROR" INPUT_HANDOFF=absent.json
expect "a misspelt switch" "2 ERROR" INPUT_HANDOFF=clean-handoff.json INPUT_STRICT=ture
expect "a version from the future" "2 ERROR" INPUT_HANDOFF=clean-handoff.json INPUT_VERSION=99.0
expect "an input that looks like a command" "2 ERROR" INPUT_HANDOFF=$'$(touch ran)\n::add-mask::x'
tally "no input is run" test ! -e ran
tally "no input reaches the runner" lacks "$scratch/log" '^\s*::add-mask'

mkdir "$scratch/project"
cd "$scratch/project"
git init -q
git commit -q --allow-empty -m start
git switch -qc first
babelci init --task t
babelci add must $'Be brief.\n::stop-commands::x ##[error]y' --id C1
echo 1 >count
babelci add fact count 1
babelci pin C1
babelci pin count --run 'cat count'
commit "first handoff"
expect "a first handoff" "0 PASS SAFE" INPUT_BASE=main
git branch -qf main
before=$(git rev-parse HEAD)

expect "a true fact" "0 PASS SAFE" INPUT_ATTEST=true "INPUT_REQUIRE=external truth"
echo 2 >count
expect "a false fact" "1 FAIL SAFE" INPUT_ATTEST=true
babelci retire C1 --reason "No longer needed."
commit retire
expect "a retirement" "0 REVIEW REVIEW" INPUT_BASE=main
tally "no statement reaches the runner" lacks "$scratch/log" '^\s*::stop-commands|##\[error'
git checkout -q main -- .babel/handoff.json
echo '{}' >.babel/expect.json
commit "empty the expectation"
git branch -qf main
expect "a push that lowers its own bar" "1 FAIL REFUSE" PUSH_BEFORE="$before"

git branch -qf main "$before"
git switch -qc rewound "$before^"
expect "a push that rewinds" "1 FAIL REFUSE" PUSH_BEFORE="$before"
git switch -q main
expect "a forced push whose old commit is gone" "2 ERROR" PUSH_BEFORE=1111111111111111111111111111111111111111
echo "{\"merge_group\": {\"base_sha\": \"$before\"}}" >"$scratch/event.json"
expect "a checkout of the event's own base" "2 ERROR" GITHUB_EVENT_PATH="$scratch/event.json"
python3 -c '
import json
handoff = json.load(open(".babel/handoff.json"))
handoff["retained_constraints"] += [
    {"constraint_id": f"N{n}", "binding": "MUST", "statement": "Keep it. " * 40} for n in range(4000)]
json.dump(handoff, open(".babel/handoff.json", "w"))'
babelci seal .babel/handoff.json --in-place
commit "many constraints"
echo "{\"merge_group\": {\"base_sha\": \"$(git rev-parse HEAD)\"}}" >"$scratch/event.json"
git checkout -q "$before" -- .babel
commit "lose them"
expect "a merge queue's loss" "1 FAIL REFUSE" GITHUB_EVENT_PATH="$scratch/event.json"
tally "the summary stays under 1 MiB" test "$(wc -c <"$scratch/summary")" -lt 1048576

echo "action: $passed passed, $failed failed"
((failed == 0))
