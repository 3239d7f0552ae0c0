#!/bin/sh
# The man page and the completions have every flag of --help, and the shells can use them.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
made=$build/packaging/manual

# offers_in_bash WORD... prints what is offered for the last word.
offers_in_bash() {
    bash -c '. "$0"; COMP_WORDS=(overlap2d "$@") COMP_CWORD=$#
        _overlap2d overlap2d "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo " ${COMPREPLY[*]} "' \
        "$made/overlap2d.bash" "$@"
}

sed 's/\\-/-/g' "$made/overlap2d.1" >page
for command in check uv zfight fix relate separate; do
    expect 0 " $command " offers_in_bash ""
    offers=$(offers_in_bash "$command" -)
    flags=$("$build/overlap2d" "$command" --help | grep -oE -e ' --?[a-z][a-z-]*' | sort -u)
    for flag in ${flags:?}; do
        case $offers in *" $flag "*) ;; *) fail "bash does not offer $command $flag" ;; esac
        grep -qF "\\fB\\&$flag\\fR" page || fail "the man page has no entry for $flag"
        grep -qE -e "'\\*?$flag=?\\[" "$made/_overlap2d" || fail "zsh does not offer $flag"
        grep -qE -e "-[ls] ${flag#"${flag%%[a-z]*}"} " "$made/overlap2d.fish" ||
            fail "fish does not offer $flag"
    done
done
expect 0 '^ default bake lightmap render $' offers_in_bash check --profile ""
expect 0 '^ material mesh $' offers_in_bash uv --scope = m
expect 0 '^  $' offers_in_bash check --html ""
