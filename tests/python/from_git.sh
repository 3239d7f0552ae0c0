#!/bin/sh
# pip builds a wheel from a git URL, and installed outside the checkout it audits a file.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"
need git
python=$("$root/scripts/python-tools" "$build")/python

snapshot .gitignore CMakeLists.txt LICENSE pyproject.toml bindings/python cmake docs/python.md \
    formats include model platform report src support web/viewer
"$python" -m pip wheel --quiet --no-deps --no-build-isolation --no-index \
    --config-settings cmake.define.CMAKE_C_FLAGS_RELEASE=-O0 "git+file://$work/origin"
"$python" -m pip install --quiet --no-deps --no-index --target site overlap2d-"$version"-py3-none-*.whl
cp "$root/examples/room.obj" .
expect 0 "^$version failed 3$" env PYTHONPATH=site "$python" -c '
import overlap2d
report = overlap2d.check("room.obj")
print(overlap2d.__version__, report.status, report.summary.errors)'
[ -e site/overlap2d/py.typed ] || fail "the wheel does not say that it has types"
