#!/bin/sh
# The wheel for Windows is one that pip would take there, and its DLL has all that the package calls.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"
python=$("$root/scripts/python-tools" "$build")/python

"$root/bindings/python/pack" "$build" x86_64-windows-gnu
"$python" -m pip install --quiet --no-deps --no-index --platform win_amd64 --python-version 3.9 \
    --only-binary :all: --target site --find-links "$build/packages" "overlap2d==$version"
objdump -p site/overlap2d/liboverlap2d-x86_64.dll >exports
sed -n 's/^    "\([a-z_]*\)": (.*/ov2_\1/p' site/overlap2d/_library.py >called
[ "$(wc -l <called)" -gt 50 ] || fail "the package's prototypes were not found"
while read -r name; do
    grep -qw "$name" exports || fail "the DLL lacks $name"
done <called
