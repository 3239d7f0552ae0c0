#!/bin/sh
# Each public header compiles alone, twice over, as strict C and as strict C++.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
need c++

for header in "$root"/include/overlap2d/*.h; do
    printf '#include "%s"\n' "$header" "$header" >"$(basename "$header" .h).c"
done
strict() {
    "$@" -pedantic -Wall -Wextra -Wshadow -Wconversion -Wundef -Werror -fsyntax-only ./*.c
}
strict "$CC" -std=c11 -Wstrict-prototypes
strict c++ -x c++ -std=c++11 -Wold-style-cast
strict c++ -x c++ -std=c++20

# From C++, every function links by its C name.
{
    cat ./*.c
    echo 'void (*all[])() = {'
    sed -n 's/^function \([^ ]*\).*/(void (*)())\1,/p' "$root/packaging/abi.txt"
    echo '}; int main() { return !all[0]; }'
} >all.cpp
c++ all.cpp "$build/liboverlap2d.so" "$build/liboverlap2d_model.so" -o all
