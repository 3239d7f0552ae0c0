#!/bin/sh
# Installs the add-on's zip in a new home, and drives it with no window and with one.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"

"$root/bindings/blender/pack" "$work" "$build"
zip=$work/packages/overlap2d-blender-$version.zip
blender=$(command -v blender)
# Debian's Blender takes the library of the first Python on the path for its own.
export HOME="$work" XDG_CONFIG_HOME="$work" PATH="/usr/bin:$PATH" PYTHONDONTWRITEBYTECODE=1
expect 0 '^OK$' "$blender" --background --factory-startup --python-exit-code 1 \
    --python "$root/tests/blender/scripted.py" -- "$zip"
expect 0 '^OK$' xvfb-run --auto-servernum --server-args '-screen 0 1280x800x24' "$blender" \
    --factory-startup --enable-event-simulate --python "$root/tests/blender/window.py" -- "$zip"
! grep -A 20 Traceback "$work/printed" || fail "a panel or an outline could not be drawn"
