#!/bin/sh
# A model is mended to the same bytes as on Linux, and its files follow it along Windows's paths.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"
mkdir -p 'Räume/lib' out "$work/elsewhere"
{ printf '%s\n' 'mtllib lib\paint.mtl' && cat "$room"; } >'Räume/room.obj'
echo 'newmtl Paper' >'Räume/lib/paint.mtl'

linux fix 'Räume/room.obj' -o "$work/elsewhere/room.obj" >/dev/null
expect 0 'mended 1 of 1' windows fix 'Räume\room.obj' -o "Z:$(pwd | tr / '\134')\\out\\room.obj"
diff -r out "$work/elsewhere"
expect 0 'mended 1 of 1' windows fix 'Räume\room.obj' -o '.\RÄUME\room.OBJ'
cmp 'Räume/'[rR]oom.* out/room.obj
same fix "$room" --dry-run --json --html made.html
