#!/bin/sh
# Usage: make_targets.sh RELEASE
# Each of the release's targets still has its work to do, with scripts that exist. None is run.
set -eu
targets=$1/make_targets.txt
cd "$(dirname "$0")/../.."
unset MAKEFLAGS MFLAGS

fail() {
    echo "FAILED: make $target: $*" >&2
    exit 1
}

test -s "$targets"
while read -r target work; do
    plan=$(make --dry-run "$target" BUILD=/BUILD JOBS=JOBS CMAKE_FLAGS=CMAKE_FLAGS) ||
        fail "there is no such target"
    for word in $work; do
        case $plan in *"$word"*) ;; *) fail "its commands lack $word" ;; esac
    done
    for script in $(printf '%s\n' "$plan" | grep -oE '^[a-z]+/[^ ]+' | grep -v ^node_modules/); do
        [ -x "$script" ] || fail "it runs $script, which is absent"
    done
done <"$targets"
