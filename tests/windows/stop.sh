#!/bin/sh
# Usage: stop.sh FOLDER
# Stops the server that prepare.sh started, if it is still running.
[ ! -x "$1/bin/in-wine" ] || "$1/bin/in-wine" wineserver --kill || true
