#!/bin/sh
# Usage: replay.sh COMPARE TRANSCRIPT INPUTS OVERLAP2D
# Today's product answers a transcript's commands as the release did.
set -eu
compare=$1
shift
today=$(mktemp)
trap 'rm -f "$today"' EXIT
"$(dirname "$0")/run-transcript" "$@" >"$today"
"$compare" "$1" "$today"
