#!/bin/sh
# Usage: abi.sh RELEASE LIBRARY
# Today's record of the ABI only adds to the release's, even if it was recorded afresh. The tests
# of tests/install tie today's record to the headers and the library.
set -eu
root=$(dirname "$0")/../..

status=0
awk -f "$root/scripts/abi/compare.awk" "$1/abi.txt" "$root/packaging/abi.txt" || status=$?
[ "$status" -le 1 ]

# Programs that were linked with the release ask for this name.
ls "$(dirname "$2")/liboverlap2d.so.0"
