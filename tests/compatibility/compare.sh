#!/bin/sh
# Usage: compare.sh COMPARE
# The comparer lets pass what a later release may change, and nothing else.
set -eu
compare=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >released <<'END'
$ a command
{"status": "failed", "error": "words", "left_out": [{"reason": "pattern"}], "findings": [
  {"kind": "zfight", "severity": "error", "area": 0.25, "faces": [1, 2]}]}
a,0.5,x
? 1
END

# expect STATUS EDIT
expect() {
    sed "$2" released >today
    ! cmp -s released today || { echo "FAILED: $2 changes nothing" && exit 1; }
    status=0
    "$compare" released today >printed || status=$?
    [ "$status" -eq "$1" ] || { cat printed && echo "FAILED: $2 gave $status" && exit 1; }
}

expect 0 's/"area"/"new": 1, &/'
expect 0 's/"findings": \[/&{"kind": "zfight"}, {"kind": "new"},/'
expect 0 's/"severity": "error"/"severity": "warning"/'
expect 0 's/words/other words/'
expect 0 's/0\.25/0.25000001/'
expect 0 's/0\.5,/0.50001,/'

expect 1 's/"area"/"size"/'
expect 1 's/0\.25/"0.25"/'
expect 1 's/0\.25/0.26/'
expect 1 's/0\.25/0,25/'
expect 1 's/"words"/null/'
expect 1 's/failed/passed/'
expect 1 's/pattern/excluded/'
expect 1 's/zfight/z-fight/'
expect 1 's/"severity": "error"/"severity": "fatal"/'
expect 1 's/1, 2/1, 2, 3/'
expect 1 's/0\.5,/0.6,/'
expect 1 's/,x/,y/'
expect 1 '/^a,/d'
expect 1 's/? 1/? 2/'
expect 1 '/^?/d'
