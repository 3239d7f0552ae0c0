#!/bin/sh
# The public models get the same reports and baseline as on Linux, or their decoder is named.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"
[ -d "$OV2_SHARED_DIR/library" ] || skip "$OV2_SHARED_DIR is absent"
cp -R "$OV2_SHARED_DIR/models" "$OV2_SHARED_DIR/library" "$OV2_SHARED_DIR/cases" "$OV2_SHARED_DIR/fbx" .

windows uv models library cases --jsonl >first.jsonl 2>/dev/null || true
for decoder in Draco meshoptimizer; do
    grep -q "this build lacks $decoder, which is needed to read it; export it" first.jsonl
done
grep -v 'this build lacks' first.jsonl | cut -d '"' -f 4 >readable.txt
[ "$(wc -l <readable.txt)" -ge 100 ] || fail "too few of the models are read"

same check --files-from readable.txt --json --junit made.xml --write-baseline made.jsonl
cp made.jsonl known.jsonl
same uv --files-from readable.txt --profile lightmap --resolution texture --all
same zfight --files-from readable.txt --near 0.3 --baseline known.jsonl --html made.html
same check fbx --json --resolution texture
