#!/bin/sh
# Usage: prepare.sh BUILD_DIR FOLDER [CMAKE_OPTION]...
# Makes the zip and unpacks it in FOLDER. FOLDER/bin/overlap2d then runs its command under Wine.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1 folder=$2
shift 2

"$root/packaging/windows/pack" "$build" "$@"
cd "$folder"
rm -rf unpacked
mkdir -p unpacked bin
(cd unpacked && cmake -E tar xf "$build"/packages/overlap2d-*-windows-x64.zip)

# About one start in 2,000 fails, when the random place of Wine's heap is one that Windows reserves.
# Some containers do not let a program turn that off.
steady="setarch -R"
$steady true 2>/dev/null || steady=

# Wine reads the names of files in the locale's encoding. It must fetch neither Mono nor Gecko.
cat >bin/in-wine <<END
#!/bin/sh
export WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
exec $steady "\$@"
END
printf '#!/bin/sh\nexec "%s" wine "%s" "$@"\n' "$folder/bin/in-wine" \
    "$folder"/unpacked/*/overlap2d.exe >bin/overlap2d
chmod +x bin/in-wine bin/overlap2d

# With its server kept running, each start is ten times as quick.
mkdir -p wine
bin/in-wine wineserver --persistent=600 >wine.log 2>&1 </dev/null || true
bin/in-wine wineboot --init >>wine.log 2>&1 </dev/null || { cat wine.log && exit 1; }
bin/overlap2d --version
