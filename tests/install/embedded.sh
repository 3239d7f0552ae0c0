#!/bin/sh
# FetchContent builds the library with no other library to be found, and neither project changes
# the other. src/exact/orient.c refuses to compile with fast-math.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
need git

snapshot CMakeLists.txt cmake include src packaging

mkdir empty
build_consumer -DREPOSITORY="file://$work/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_FIND_ROOT_PATH="$work/empty" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY

grep '"command".*consumer/main\.c' made/compile_commands.json >commands
! grep -E -e '-Wall|-std=|-ffp-contract|-fvisibility|-O[1-3]' commands ||
    [ -n "${CFLAGS-}" ] || fail "our flags reach the parent"
! grep -E '^(BUILD_TESTING|CPACK_)' made/CMakeCache.txt || fail "our options reach the parent"
cmake --install made --prefix installed
[ ! -e installed ] || fail "the parent installs our files"
