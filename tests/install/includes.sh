#!/bin/sh
# Includes run one way, and scripts/check-includes notices one that does not.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
"$root/scripts/check-includes"

# plant FILE INCLUDE
plant() {
    mkdir -p docs include src platform support model formats report cli web "$(dirname "$1")"
    cp "$root/docs/architecture.md" docs
    echo "#include $2" >"$1"
    expect 1 "^$1:1: .* may not include" "$root/scripts/check-includes" .
    rm "$1"
}

plant src/base/a.c '"exact/orient.h"'
plant src/audit/a.c '"world/world.h"'
plant src/world/a.c '"audit/audit.h"'
plant src/shapes/a.c '<stdio.h>'
plant src/index/a.c '"support/list.h"'
plant include/overlap2d/a.h '"base/memory.h"'
plant formats/gltf/a.c '"cli/streams.h"'
plant cli/a.c '"src/base/memory.h"'
plant support/a.c '"model/model.h"'
plant model/a.c '"formats/read.h"'
plant report/a.c '<unistd.h>'
plant formats/obj/a.c '<ctype.h>'
plant cli/audit/a.c '"report/verdict.h"'
plant web/playground/a.c '"support/list.h"'
