#!/bin/sh
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"
# shellcheck disable=SC2034 # the scripts that read this use it
room=$root/examples/room.obj

windows() {
    "$build/tests/windows/bin/overlap2d" "$@"
}

linux() {
    "$build/overlap2d" "$@"
}

# record NAME COMMAND... keeps what it prints, and its exit status.
record() {
    name=$1 status=0
    shift
    "$@" >"$work/$name.out" 2>"$work/$name.err" || status=$?
    echo "exit $status" >>"$work/$name.err"
}

expect_same_records() {
    if ! diff "$work/linux.err" "$work/windows.err" || ! cmp "$work/linux.out" "$work/windows.out"; then
        fail "Windows and Linux differ on: $*"
    fi
}

# same ARGUMENT... runs both commands, and compares what they print and the files called made.*.
same() {
    rm -rf made.* "$work/theirs"
    mkdir "$work/theirs"
    record linux linux "$@"
    find . -maxdepth 1 -name 'made.*' -exec mv {} "$work/theirs" \;
    record windows windows "$@"
    expect_same_records "$@"
    for file in "$work"/theirs/*; do
        [ ! -e "$file" ] || cmp "$file" "$(basename "$file")" || fail "they differ on: $*"
    done
}
