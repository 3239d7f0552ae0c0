#!/bin/sh
# Usage: transcript.sh BUILD_DIR VERSION PAGE
# Runs the commands that a page shows after a $, in one shell, beside copies of the examples. Each
# must print what the page says; a line of ... stands for any lines.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"

awk '/^    \$ / { shown = 1 } !/^(    |$)/ { shown = 0 } shown && NF { print substr($0, 5) }' \
    "$root/$3" >shown
grep -q '^\$ ' shown || fail "$3 shows no command"
# Announcing a command must not hide the status of the one before.
awk '/^\$ / { print "status=$?; echo \"$ " NR "\"; (exit $status); " substr($0, 3) }' shown >script
mkdir place
cp -R "$root/examples" "$root/examples/room.obj" place
ln -s "$build" place/build
(cd place && PATH=$build:$PATH sh ../script >../printed 2>&1) || true

awk 'FILENAME == "printed" { if (NF) printed[++count] = $0; next }
$0 == "..." { skips = 1; next }
{
    wanted = /^\$ / ? "$ " FNR : $0
    do { at++ } while (skips && at <= count && printed[at] != wanted && printed[at] !~ /^\$ /)
    skips = 0
    if (printed[at] != wanted) {
        print "The page has: " $0 "\nIt printed:   " printed[at]
        exit 1
    }
}
END { exit !skips && at != count || printed[at] != wanted }' printed shown || { cat printed && fail "$3 is out of date"; }
