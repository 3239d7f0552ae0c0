#!/bin/sh
# The libraries export what they should, and use nothing of the C library that does I/O, or that
# may give other bits on another platform.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
need nm readelf objdump ar

expect 0 "soname: \[liboverlap2d\.so\.${version%%.*}\]" env LC_ALL=C readelf -d "$build/liboverlap2d.so"

sed -n 's/^function \([^ ]*\).*/\1/p' "$root/packaging/abi.txt" | sort >recorded
nm --dynamic --defined-only "$build/liboverlap2d.so" "$build/liboverlap2d_model.so" |
    awk 'NF == 3 { print $3 }' | sort >exported
diff recorded exported || fail "the shared libraries' exports are not the recorded functions"

nm --extern-only --defined-only "$build/liboverlap2d.a" | awk 'NF == 3 { print $3 }' >global
grep -q '^ov2_relate$' global
! grep -v '^ov2_' global || fail "those names of the static library could clash with a program's"

nm --dynamic --undefined-only "$build/liboverlap2d.so" | awk '{ sub(/@.*/, ""); print $2 }' >used
exact='sqrt|floor|ceil|trunc|round|l*rint|nearbyint|fabs|copysign|fmod|fma|fmin|fmax|frexp|ldexp|nextafter'
! grep -vxE "_.*|malloc|realloc|free|qsort|abs|bcmp|mem(chr|cpy|move|set|cmp)|($exact)f?" used ||
    fail "the library may not use those functions"

# The model library's own code, without the decoders that it links.
ar t "$build/liboverlap2d_internal.a" | grep -q '^writer\.c'
objdump --section-headers "$build/liboverlap2d_internal.a" |
    awk '/file format/ { file = $1 }
         file !~ /\.cpp/ && $2 ~ /^\.t?(data|bss)/ && $2 !~ /\.ro/ && $3 !~ /^0+$/ { print file, $2 }' >mutable
! grep . mutable || fail "the model library may not have mutable globals"

nm --undefined-only "$build/liboverlap2d_internal.a" | awk '{ print $2 }' | sort -u >used
grep -qx 'fread' used
printing='std(out|err)|(__)?v?f?printf(_chk)?|f?puts|putchar|perror'
localised='(set|use|new)locale|strn?casecmp|fnmatch|__ctype_.*|strcoll|v?sscanf|atof'
! grep -xE "v?fork|exit|pthread_create|$printing|$localised" used ||
    fail "the model library may not use those functions"
