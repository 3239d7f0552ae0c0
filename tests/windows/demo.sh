#!/bin/sh
# The zip's command needs nothing installed, and gives the same bytes as the one for Linux.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"
need objdump script
cp -R "$build"/tests/windows/unpacked/*/. .
"$root/tests/manual/links.sh" .

objdump --private-headers overlap2d.exe | sed -n 's/.*DLL Name: //p' >libraries
grep -q KERNEL32 libraries
! grep -viE '^(kernel32|shell32|api-ms-win-crt-.*)\.dll$' libraries || fail "Windows lacks those"

same check examples/room.obj
grep -q 'FAILED, 3 errors' windows.out
same check examples --json --html made.html --svg made.svg --overlay made.glb --junit made.xml \
    --write-baseline made.jsonl
same zfight examples/room.obj --near 0.3 --all --jobs 3
same separate examples/labels.csv --gap 2 -o made.csv --svg made.svg
same relate --json --svg made.svg 'CIRCLE (0 0 2)' 'BOX (3 1 4 2 30)'
same check absent.glb README.txt

cp "$root/tests/data/fbx/every_part_7400.fbx" a.fbx
same check a.fbx --json
cp "$root/tests/data/verdicts/embedded_image.fbx" b.fbx
expect 0 same-look windows zfight b.fbx
echo '<COLLADA/>' >a.dae
expect 2 'a.dae: this build lacks Assimp, .*; export it as glTF, FBX or OBJ$' windows check a.dae

# Wine draws its console on the terminal in its own way, so its cursor's moves are taken out.
escape=$(printf '\033')
TERM=xterm script -qec "'$build/tests/windows/bin/overlap2d' check examples/room.obj" /dev/null |
    sed "s/$escape\[?25[lh]//g; s/$escape\[K$escape\[1C/ /g" >console
grep -q "$escape\[1;31mFAILED" console || fail "a console has no colours"
grep -q '0.96 m²' console || fail "a console garbles UTF-8"

# The model library's DLL, under a program that sees only the headers.
cross=$build/cross/x86_64-windows-gnu
"$cross/tools/cc" -I"$root/include" "$root/examples/check_file.c" "$cross/liboverlap2d_model.dll.a" \
    -o check_file.exe
cp "$cross/liboverlap2d_model.dll" "$cross/src/liboverlap2d.dll" .
"$build/tests/windows/bin/in-wine" wine check_file.exe examples/room.obj | tr -d '\r' >printed
linux check --json examples/room.obj | cmp - printed
