#!/bin/sh
# Usage: public_baseline.sh OVERLAP2D SHARED
# A library of real assets that passed with the release's baseline still passes with it.
set -eu
[ -e "$2/released/baseline.jsonl" ] || { echo "Skipped: $2/released is absent" && exit 77; }
report=$(mktemp)
trap 'rm -f "$report"' EXIT
cd "$2/released"

# Every file that the baseline names, so that data added later plays no part.
files=$(sed -n 's/^{"file": "\([^"]*\)".*/\1/p' baseline.jsonl | sort -u)
status=0
printf '%s\n' "$files" |
    "$1" check --files-from - --baseline baseline.jsonl --jsonl >"$report" || status=$?
if grep -v '"status": *"passed"' "$report" | cut -c 1-200 | grep .; then
    echo "FAILED: those files passed with the release" >&2
    exit 1
fi
[ "$status" -eq 0 ]

# A corrected result may leave an entry unmatched, but no file's entries may be lost.
known=$(grep -cE '"(accepted|unmatched)": *[1-9]' "$report")
echo "$known files have their entries"
[ "$known" -eq "$(printf '%s\n' "$files" | wc -l)" ]
