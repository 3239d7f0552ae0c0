#!/bin/sh
# Runs the tests beside it on the package, as this build installs it.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"

cmake --install "$build" --component python --prefix site >/dev/null
OV2_COMMAND=$build/overlap2d PYTHONPATH=$work/site PYTHONPYCACHEPREFIX=$work/cache \
    "$("$root/scripts/python-tools" "$build")/python" -m pytest --quiet -p no:cacheprovider \
    --basetemp scratch "$root/tests/python"
