#!/bin/sh
# shellcheck disable=SC2034
# What each script starts with. Their usage is: SCRIPT BUILD_DIR VERSION, with CC set.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1 version=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "Skipped: $*"
    exit 77
}

need() {
    for program in "$@"; do
        command -v "$program" >/dev/null || skip "$program is absent"
    done
}

# expect STATUS PATTERN COMMAND...
expect() {
    wanted=$1 pattern=$2 status=0
    shift 2
    "$@" >"$work/printed" 2>&1 || status=$?
    if [ "$status" -ne "$wanted" ] || ! grep -q -e "$pattern" "$work/printed"; then
        cat "$work/printed"
        fail "$* exited with $status; expected $wanted, and \"$pattern\""
    fi
}

# The circle's nearest point is the box's corner (2, 1), at a distance of exactly 5.
expect_consumer_works() {
    expect 0 "^$version touching$" "$@"
}

# expect_command_audits PREFIX, on the copy of the example that is installed there.
expect_command_audits() {
    expect 1 'zfight: .* apart' "$1/bin/overlap2d" check "$1/share/doc/overlap2d/examples/room.obj"
}

# snapshot PATH... makes the repository $work/origin, of those parts of the work tree as they are.
snapshot() {
    git init --quiet --bare --initial-branch=main "$work/origin"
    git --git-dir="$work/origin" --work-tree="$root" -C "$root" add "$@"
    git --git-dir="$work/origin" --work-tree="$root" -C "$root" -c commit.gpgsign=false \
        -c user.name=test -c user.email=test@example.invalid commit --quiet --message=snapshot
}

# build_consumer CMAKE_OPTION...
build_consumer() {
    cp -R "$root/tests/install/consumer" .
    cmake -S consumer -B made --log-level=WARNING "$@"
    cmake --build made --parallel 2 >made/log 2>&1 || { cat made/log && exit 1; }
    expect_consumer_works made/static
    expect_consumer_works made/shared
}
