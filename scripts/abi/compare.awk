# Usage: awk -f compare.awk RECORD NOW
# Prints each difference. Exits with 1 if all are additions, and 2 if any is a break.

function report(level, what) {
    print (level == 2 ? "BREAK: " : "added: ") what
    worst = level > worst ? level : worst
}

# A struct may grow if it says its size, or if only the library makes one, and lends it by pointer.
function may_grow(type) {
    return (("member " type ".size") in recorded &&
            recorded["member " type ".size"] ~ / 0 size_t$/) || type in lent
}

# The union of a tagged struct is called `as`. Gives "type.as.arm" for a member of it, or else "".
function arm_of(member, path) {
    return split(member, path, ".") > 2 && path[2] == "as" ? path[1] ".as." path[3] : ""
}

FNR == NR {
    arms[arm_of($2)]
    recorded[$1 " " $2] = $0
    if ($1 == "size") {
        size[$2] = $3
    }
    if ($1 == "function" && $3 == "const") {
        lent[$4]
    }
    next
}

{
    key = $1 " " $2
    type = $2
    sub(/\..*/, "", type)
    seen[key]
}

key in recorded {
    if ($1 == "size" && $3 > size[type] && may_grow(type)) {
        report(1, $0)
    } else if ($0 != recorded[key]) {
        report(2, recorded[key] " is now " $0)
    }
    next
}

# A new arm goes with a new tag, which old programs never set. The size is checked above.
$1 == "member" && !(arm_of($2) in arms) {
    report(1, $0)
    next
}

# Old programs leave rubbish in their padding, so a new member must lie past the old size.
$1 == "member" && type in size && !(may_grow(type) && $3 >= size[type]) {
    report(2, $0 (may_grow(type) ? " lies within the old size" : " is in a struct that cannot grow"))
    next
}

{
    report(1, $0)
}

END {
    for (key in recorded) {
        if (!(key in seen)) {
            report(2, recorded[key] " is gone")
        }
    }
    exit worst
}
