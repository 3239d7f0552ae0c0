#!/bin/sh
# An output is whole or absent, and never takes the place of another file that the run uses.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"
cp "$room" room.obj

expect_no_litter() {
    ! find . -name '.overlap2d*' | grep . || fail "a temporary file is left"
}

echo old >a.svg
expect 1 FAILED windows check room.obj --svg a.svg
grep -q '</svg>' a.svg
expect 2 'absent\\a.svg: cannot write: No such file' windows check room.obj --svg 'absent\a.svg'
mkdir folder.svg
expect 2 'folder.svg: cannot write: Is a directory' windows check room.obj --svg folder.svg
expect 1 FAILED windows check room.obj --svg NUL
echo old >kept.svg
chmod a-w kept.svg
expect 2 'kept.svg: cannot write: Permission denied' windows check room.obj --svg kept.svg
test "$(cat kept.svg)" = old
expect_no_litter

expect 2 'cannot both use' windows check room.obj --html 'Ünë.html' --junit '.\üNË.HTML'
cp room.obj room.glb
expect 2 'would overwrite the model' windows check room.glb --overlay '.\ROOM.GLB'
cmp room.obj room.glb

# The program is killed once it has begun to write a table of 40 MB in place of its input. If it was
# quicker than that, the new table must be whole.
awk 'BEGIN { print "x,y,width,height,note"; while (length(note) < 20000) note = note "a long note "
             for (i = 0; i < 2000; i++) print i ",0,1.5,1," note }' >old.csv
cp old.csv table.csv
linux separate old.csv -o new.csv 2>/dev/null
"$build/tests/windows/bin/overlap2d" separate table.csv -o table.csv 2>/dev/null &
while kill -0 $! 2>/dev/null; do
    for file in .overlap2d-*; do
        [ ! -s "$file" ] || kill -KILL $! 2>/dev/null || true
    done
done
wait $! || echo "killed while writing"
cmp -s table.csv old.csv || cmp table.csv new.csv
# Wine's server removes the file once it has seen the program end.
for _ in 1 2 3 4 5 6 7 8 9 10; do
    ! find . -name '.overlap2d*' | grep -q . || sleep 1
done
expect_no_litter
