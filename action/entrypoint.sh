#!/usr/bin/env bash
# The Action's one step. Inputs arrive in INPUT_* variables and are never echoed or evaluated:
# whatever is printed about them comes from babelci, which escapes it.
# To the bash 3.2 of macOS an empty array is unset, hence ${list[@]+"${list[@]}"}.
set -uo pipefail

binary=${INPUT_BINARY:-babelci}
verdict=ERROR
diff_verdict=
scratch=$(mktemp -d)

# shellcheck disable=SC2317 # The trap calls it.
finish() {
  printf 'verdict=%s\ndiff-verdict=%s\n' "$verdict" "$diff_verdict" >>"${GITHUB_OUTPUT:-/dev/null}"
  rm -rf "$scratch"
}
trap finish EXIT

refuse() {
  echo "::error title=babelci::$1"
  exit 2
}

# is_on NAME VALUE. A misspelt "true" must not switch a check off.
is_on() {
  case "$2" in
    true | True | TRUE) return 0 ;;
    false | False | FALSE | "") return 1 ;;
    *) refuse "The input $1 must be true or false." ;;
  esac
}

check_version() {
  local have wanted=${INPUT_VERSION:-}
  have=$("$binary" --version 2>/dev/null) || refuse "The input binary names no babelci that runs."
  have=${have#babelci }
  wanted=${wanted#v}
  [[ -z $wanted || $wanted == latest ]] && return
  [[ $wanted =~ ^[0-9]+(\.[0-9]+)*$ ]] || refuse "The input version must look like 0.3.0."
  [[ $(printf '%s\n' "$wanted" "$have" | sort -V | head -n 1) == "$wanted" ]] ||
    refuse "This is babelci $have, and the input version asks for $wanted. Use a newer ref of the action."
}

# GitHub drops a step's summary that is over 1 MiB, and a step has up to two parts.
summarise() {
  local room=480000
  if (($(wc -c <"$1") > room)); then
    head -c "$room" "$1" | sed '$d'
    printf '\nThe rest did not fit. The inputs json-report and sarif keep all of it.\n'
  else
    cat "$1"
  fi
  echo
}

# run NAME ARGUMENT... annotates the run, and leaves NAME.json and NAME.sarif in the scratch folder.
run() {
  local name=$1 command=$2 status
  shift 2
  "$binary" "$command" --format github --report "json=$scratch/$name.json" \
    --report "sarif=$scratch/$name.sarif" --report "markdown=$scratch/$name.md" "$@" 2>"$scratch/said"
  status=$?
  if ((status == 2)); then
    cat "$scratch/said"
    refuse "babelci could not check. The log above says why."
  fi
  summarise "$scratch/$name.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
}

# A top-level word of a result. babelci writes one key a line, indented by its depth.
word() { sed -n "s/^  \"$2\": \"\([A-Z]*\)\",\{0,1\}\$/\1/p" "$scratch/$1.json"; }

keep() {
  [[ -z $2 ]] && return
  { mkdir -p -- "$(dirname -- "$2")" && cp -- "$scratch/$1" "$2"; } 2>/dev/null ||
    refuse "A report could not be written. Check the inputs json-report and sarif."
}

# items LIST INDENT FILE... prints the items of that list in each file, separated by commas.
items() {
  local list=$1 indent=$2 file part separator=
  shift 2
  for file in "$@"; do
    part=$(sed -n "/^$indent\"$list\": \[\$/,/^$indent\]/{/^$indent /p;}" "$file")
    [[ -n $part ]] && printf '%s%s\n' "$separator" "$part" && separator=,
  done
}

# Code scanning takes one run of a tool from a file, so verify's and diff's results share one.
join_sarif() {
  echo '{'
  grep -m 1 '^  "[$]schema"' "$1"
  echo '"version": "2.1.0", "runs": [{"columnKind": "unicodeCodePoints", "results": ['
  items results '      ' "$@"
  echo '], "tool": {"driver": {"name": "babelci", "rules": ['
  items rules '          ' "$@"
  echo ']}}}]}'
}

check_project() {
  [[ -z ${INPUT_EXPECT:-}${INPUT_AGAINST:-}${INPUT_RECEIPT:-} ]] ||
    refuse "The inputs expect, against and receipt go with handoff. With base, the files are those in .babel/."
  if [[ -n ${INPUT_BASE:-} ]]; then
    options+=(--base "$INPUT_BASE")
  elif [[ ${PUSH_BEFORE:-0} == *[1-9a-f]* ]]; then
    # A branch's first push has only zeros here. After a force push, no branch leads to the commit.
    git cat-file -e "$PUSH_BEFORE" 2>/dev/null || git fetch --quiet origin -- "$PUSH_BEFORE" >/dev/null 2>&1
    options+=(--base "$PUSH_BEFORE" --exact)
  elif [[ -s ${GITHUB_EVENT_PATH:-} ]]; then
    options+=(--event "$GITHUB_EVENT_PATH")
  fi
  is_on attest "${INPUT_ATTEST:-}" && options+=(--attest)
  run result check ${options[@]+"${options[@]}"}
  diff_verdict=$(word result diff_verdict)
  found=$(word result verdict)
}

check_files() {
  is_on attest "${INPUT_ATTEST:-}" && refuse "The input attest works on .babel/, so leave handoff out."
  local expect=()
  [[ -n ${INPUT_EXPECT:-} ]] && expect=(--expect "$INPUT_EXPECT")
  [[ -n ${INPUT_RECEIPT:-} ]] && options+=(--receipt "$INPUT_RECEIPT")
  run result verify ${options[@]+"${options[@]}"} ${expect[@]+"${expect[@]}"} -- "$INPUT_HANDOFF"
  found=$(word result verdict)
  [[ -z ${INPUT_AGAINST:-} ]] && return
  if [[ ! -s $INPUT_AGAINST ]]; then
    echo "::notice title=babelci::The input against names no earlier handoff, so nothing was compared."
    return
  fi
  # Without a sound structure there is nothing to diff, and the verdict is FAIL already.
  grep -Eq '^      "code": "(SCHEMA_VIOLATION|MALFORMED_DIGEST|CONTRACT_VERSION_MISMATCH)"' "$scratch/result.json" && return
  run diff diff ${expect[@]+"${expect[@]}"} -- "$INPUT_AGAINST" "$INPUT_HANDOFF"
  join_sarif "$scratch/result.sarif" "$scratch/diff.sarif" >"$scratch/both.sarif"
  mv "$scratch/both.sarif" "$scratch/result.sarif"
  diff_verdict=$(word diff verdict)
  [[ $diff_verdict == REFUSE ]] && found=FAIL
  [[ $diff_verdict == REVIEW && $found == PASS ]] && found=REVIEW
}

check_version
strict=false
is_on strict "${INPUT_STRICT:-}" && strict=true
options=()
while read -r layer; do
  [[ -n $layer ]] && options+=(--require "$layer")
done < <(tr ',' '\n' <<<"${INPUT_REQUIRE:-}")

found=ERROR
handoff=${INPUT_HANDOFF:-}
if [[ -z $handoff || (-n ${INPUT_BASE:-} && ${handoff#./} == .babel/handoff.json) ]]; then
  [[ ${INPUT_EXPECT:-} == .babel/expect.json ]] && INPUT_EXPECT=
  check_project
elif [[ -n ${INPUT_BASE:-} ]]; then
  refuse "The input base checks .babel/, so leave handoff out, or use against."
else
  check_files
fi
keep result.json "${INPUT_JSON_REPORT:-}"
keep result.sarif "${INPUT_SARIF:-}"

verdict=${found:-ERROR}
echo "babelci: $verdict"
case "$verdict:$strict" in
  PASS:* | REVIEW:false) exit 0 ;;
  REVIEW:true) exit 3 ;;
  FAIL:*) exit 1 ;;
  *) exit 2 ;;
esac
