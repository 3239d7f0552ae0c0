#!/bin/sh
# Usage: verdicts.sh CMAKE CTEST OUTCOMES
# What CTest reports for each mix of passes, skips and failures, under each setting.
set -eu
cmake=$1 ctest=$2 outcomes=$3
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect CMAKE_OPTION... reads the verdicts that are wanted from its input.
expect() {
    "$cmake" -S "$here/project" -B "$work" -DOUTCOMES="$outcomes" "$@" >/dev/null
    (cd "$work" && "$ctest" 2>&1) |
        sed -n 's/.* Test *#[0-9]*: \([a-z0-9_]*\) [ .*]*\([A-Za-z]*\).*/\1 \2/p' >"$work/verdicts"
    diff - "$work/verdicts"
}

expect -DOV2_SHARED_DIR="$work/absent" <<END
passes Passed
skips_and_passes Skipped
skips_and_fails Failed
skips_and_litters Failed
fails_77_times Failed
lacks_a_tool Skipped
lacks_data Skipped
lacks_data_and_fails Failed
lacks_data_and_a_tool Skipped
is_extended Passed
END

forbidden() {
    cat <<END
passes Passed
skips_and_passes Failed
skips_and_fails Failed
skips_and_litters Failed
fails_77_times Failed
lacks_a_tool Failed
lacks_data $1
lacks_data_and_fails Failed
lacks_data_and_a_tool Failed
END
}
forbidden Skipped | expect -DOV2_FORBID_SKIPS=ON -DOV2_TEST_ALL=OFF
forbidden Failed | expect -DOV2_SHARED_DIR="$work"
