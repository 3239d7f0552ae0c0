#!/bin/sh
# An installed tree works after it is moved: the command, find_package and pkg-config.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
need pkg-config

cmake --install "$build" --prefix "$work/first" >/dev/null
mv first moved
! grep -rlF -e "$root" -e "$build" -e "$work/first" --include='*.cmake' --include='*.pc' moved ||
    fail "those files name a folder that users do not have"
expect_command_audits moved
"$root/tests/manual/links.sh" moved/share/doc/overlap2d

build_consumer -DCMAKE_PREFIX_PATH="$work/moved" -DWANTED_VERSION="$version"
expect 1 'compatible' cmake -S consumer -B later -DCMAKE_PREFIX_PATH="$work/moved" \
    -DWANTED_VERSION=$((${version%%.*} + 1))

PKG_CONFIG_LIBDIR=$(dirname "$(find "$work/moved" -name overlap2d.pc)")
export PKG_CONFIG_LIBDIR
expect 0 "^$version$" pkg-config --modversion overlap2d
libdir=$(pkg-config --variable=libdir overlap2d)
# shellcheck disable=SC2046 # one word for each flag
"$CC" consumer/main.c $(pkg-config --cflags --libs overlap2d) -o shared
expect_consumer_works env LD_LIBRARY_PATH="$libdir" ./shared
# shellcheck disable=SC2046
"$CC" "$root/examples/check_file.c" $(pkg-config --cflags --libs overlap2d-model) -o check_file
room=$root/examples/room.obj
expect 1 '"kind": "zfight"' env LD_LIBRARY_PATH="$libdir" ./check_file "$room"
cmake -S consumer -B made --log-level=WARNING -DMODEL_EXAMPLE="$root/examples/check_file.c"
cmake --build made --target check_file >made/log 2>&1 || { cat made/log && exit 1; }
expect 1 '"kind": "zfight"' made/check_file "$room"

rm "$libdir"/liboverlap2d.so*
# shellcheck disable=SC2046
"$CC" consumer/main.c $(pkg-config --static --cflags --libs overlap2d) -o static
expect_consumer_works ./static
