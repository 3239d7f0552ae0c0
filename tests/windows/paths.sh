#!/bin/sh
# Paths as Windows users type them. Wine's Z: is this machine's root, and its C: is another drive.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

art='Модели 模型 é🎲'
mkdir -p "$art/props" "$art/sets" ci
cp "$room" "$art/props/Türen [old].obj"
cp "$room" "$art/props/b.OBJ"
cp "$room" "$art/sets/c.obj"
echo 'not a model' >"$art/props/notes.txt"
here=Z:$(pwd | tr / '\134')

# like 'LINUX ARGUMENTS' WINDOWS_ARGUMENT...
like() {
    theirs=$1
    shift
    eval "record linux linux $theirs"
    record windows windows "$@"
    expect_same_records "$@"
}

same check "$art" --jsonl --write-baseline made.jsonl
cp made.jsonl known.jsonl
grep -q "\"file\": \"$art/props/Türen \[old\].obj\"" known.jsonl
like "check '$art/props/'" check "$art\\props\\"
printf '%s\r\n' "$art\\sets\\c.obj" >list.txt
like "check '$art/sets/c.obj'" check --files-from list.txt

# The shell leaves wildcards alone. Only paths are expanded, in any case, and brackets are brackets.
touch Wall.txt
like "check '$art/props/Türen [old].obj' '$art/props/b.OBJ'" check "$art\\props\\*.obj"
like "check '$art/props/Türen [old].obj'" check "$art/props/t?ren [old].*"
like "check '$art/props/Türen [old].obj'" check 'МОДЕЛИ*/props/tÜ*'
like "check '$art/props/b.OBJ' '$art/sets/c.obj' --exclude 'Wall*'" check '*\*s\?.obj' --exclude 'Wall*'
expect 2 'none\*.glb: cannot open: No such file' windows check 'none*.glb'

# Only a batch file can give the very line that PowerShell does.
mkdir 'My Models'
cp "$room" 'My Models'
cp "$build"/tests/windows/unpacked/*/overlap2d.exe .
printf '%s\r\n' '@overlap2d.exe check ".\My Models\" --fail-on never' >completed.bat
expect 0 'My Models/room.obj: passed' "$build/tests/windows/bin/in-wine" wine cmd /c completed.bat

# One baseline serves every spelling of a path.
for path in "$here\\$art" "z${here#Z}\\ci\\..\\$art\\sets\\C.OBJ" "${here#Z:}\\$art" \
    "\\\\?\\$here\\$art\\sets\\c.obj" ".\\$art\\SETS"; do
    expect 0 'accepted by the baseline' windows check "$path" --baseline "$here\\known.jsonl"
done
windows check "$here\\$art" --write-baseline 'ci\new.jsonl' >/dev/null
linux check "$art" --write-baseline ci/theirs.jsonl >/dev/null
cmp ci/new.jsonl ci/theirs.jsonl

# No relative path leads to another drive.
other=$(mktemp -d "$build/tests/windows/wine/drive_c/XXXXXX")
cp "$room" "$other"
on_c="C:\\$(basename "$other")\\room.obj"
windows check "$on_c" --write-baseline drives.jsonl >/dev/null
grep -q "\"file\": \"C:/$(basename "$other")/room.obj\"" drives.jsonl
expect 0 'accepted by the baseline' windows check "$on_c" --baseline drives.jsonl
! grep 'cannot be found' printed || fail "a file on another drive is taken to be gone"

# A buffer is found beside a model, and only there unless a folder is allowed.
put_gltf() {
    printf '{"asset":{"version":"2.0"},"buffers":[{"byteLength":36,"uri":"%s"}],"bufferViews":[{
    "buffer":0,"byteLength":36}],"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3",
    "count":3}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]}' "$1" >"$art/sets/a.gltf"
}
head -c 36 /dev/zero | tee "$art/sets/ü.bin" "$other/far.bin" >"$art/props/near.bin"
put_gltf '%C3%BC.bin'
expect 0 passed windows check "$art\\sets\\a.gltf"
for uri in '..\\props\\near.bin' "C:/$(basename "$other")/far.bin"; do
    put_gltf "$uri"
    expect 2 'own folder' windows check "$art\\sets\\a.gltf"
    expect 0 passed windows check "$art\\sets\\a.gltf" --allow-folder "$art" --allow-folder "C:\\"
done
rm -r "$other"

# Past MAX_PATH.
deep=$(printf '%0100d/%0100d/%0100d' 1 2 3)
mkdir -p "$deep"
cp "$room" "$deep"
same check "${deep%%/*}"
expect 1 FAILED windows check "$deep/room.obj" --svg "$deep/a.svg"
test -s "$deep/a.svg"
