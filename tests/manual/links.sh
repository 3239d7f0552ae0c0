#!/bin/sh
# Usage: links.sh FOLDER
# Each link in the folder's README.md and docs leads to a file there, and to a heading if it names one.
set -eu
cd "$1"

# A heading's anchor is made as GitHub makes it.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

dead=$(for page in README.md docs/*.md; do
    [ -e "$page" ] || continue
    grep -oE '\]\([^): ]+\)' "$page" | sed 's/^](//; s/)$//' | while read -r link; do
        file=${link%%#*}
        target=$(dirname "$page")/${file:-$(basename "$page")}
        [ -e "$target" ] && { [ "$file" = "$link" ] || anchors "$target" | grep -qx "${link#*#}"; } ||
            echo "$page: $link leads nowhere"
    done
done)
[ -e docs/command.md ] || dead="$1 has no manual"
[ -z "$dead" ] || { echo "$dead" >&2 && exit 1; }
