#!/bin/sh
# The ABI is as recorded, and scripts/check-abi tells planted additions from planted breaks.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
need clang
"$root/scripts/check-abi"

# plant STATUS PATTERN HEADER EDIT
plant() {
    mkdir -p packaging
    cp -R "$root/include" .
    cp "$root/packaging/abi.txt" packaging
    sed -i "$4" "include/overlap2d/$3.h"
    expect "$1" "$2" "$root/scripts/check-abi" .
}

plant 1 'added: function ov2_new' base 's/.*ov2_version.*/& OV2_API void ov2_new(void);/'
plant 1 'added: constant OV2_NEW 3' world 's/OV2_END = 2/&, OV2_NEW/'
plant 1 'added: member ov2_summary.new' audit 's/^} ov2_summary/double new; &/'
plant 1 'added: member ov2_push_options.new' world 's/^} ov2_push_options/double new; &/'
"$root/scripts/check-abi" --record .
expect 0 'as recorded' "$root/scripts/check-abi" .

plant 2 'BREAK: function ov2_version.*gone' base '/ov2_version/d'
plant 2 'BREAK: function ov2_index_set' index '/ov2_index_set(/s/size_t count/int count/'
plant 2 'BREAK: constant OV2_END 2' world 's/OV2_END = 2/OV2_END = 3/'
plant 2 'BREAK: typedef ov2_body' world 's/typedef uint64_t/typedef int64_t/'
plant 2 'BREAK: member ov2_shape.as.box.center' shapes 's/center, size;/size, center;/'
plant 2 'BREAK: member ov2_contact.new.*cannot grow' world 's/^} ov2_contact/double new; &/'
expect 2 'would break' "$root/scripts/check-abi" --record .
cmp "$root/packaging/abi.txt" packaging/abi.txt

# An old program leaves a struct's tail padding unset, so a new member may not lie there.
plant 1 'added: member ov2_instance.last' audit 's/^} ov2_instance;/bool last; &/'
"$root/scripts/check-abi" --record .
sed -i 's/bool last;/& bool new;/' include/overlap2d/audit.h
expect 2 'BREAK: member ov2_instance.new.*within the old size' "$root/scripts/check-abi" .
