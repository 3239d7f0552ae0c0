#!/bin/sh
# The tarball and the .deb unpack to trees that work, and the .deb names what it needs.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

# Told of any other generator, CPack would run the build again, under the other tests.
cpack --config "$build/CPackConfig.cmake" -D CPACK_CMAKE_GENERATOR=Ninja -B "$work" >log 2>&1 ||
    { cat log && exit 1; }
mkdir tarball
tar -xzf overlap2d-"$version"-*.tar.gz -C tarball --strip-components=1
expect_command_audits tarball

grep -q '^set(CPACK_GENERATOR .*DEB' "$build/CPackConfig.cmake" ||
    skip "the .deb needs dpkg-dev and file"
deb=$(echo overlap2d_"$version"_*.deb)
dpkg-deb --extract "$deb" deb
expect_command_audits deb/usr
ls deb/usr/include/overlap2d/base.h deb/usr/share/man/man1/overlap2d.1.gz \
    deb/usr/share/zsh/vendor-completions/_overlap2d deb/usr/share/doc/overlap2d/copyright
find deb/usr/lib -name 'liboverlap2d_model.so.*' | grep -q .
expect 0 'libc6' dpkg-deb --field "$deb" Depends
if grep -q 'libassimp\.so' deb/usr/bin/overlap2d; then
    expect 0 '^libassimp[0-9]' dpkg-deb --field "$deb" Recommends
fi
