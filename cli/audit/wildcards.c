#include "cli/audit/wildcards.h"

#include "cli/audit/listing.h"
#include "platform/files.h"
#include "support/output.h"
#include "support/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static size_t character_size(const char *text) {
    size_t size = utf8_character_size(text);
    return size ? size : 1;
}

/* After a mismatch, the last star takes one more character, and the rest is tried again. */
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name += *pattern++ == '?' ? character_size(name) : 1;
        } else if (after_star) {
            pattern = after_star;
            name = star_end += character_size(star_end);
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool add_if_present(const char *path, list *paths) {
    file_facts facts;
    return !file_examine(path, &facts) || list_push_text(paths, path);
}

/* The first `settled` bytes have no wildcard, or are names that have been found. */
static bool expand_from(pool *memory, const char *pattern, size_t settled, list *paths) {
    const char *part = strpbrk(pattern + settled, "*?");
    if (!part) {
        return add_if_present(pattern, paths);
    }
    while (part > pattern + settled && part[-1] != '/') {
        part--;
    }
    int start = (int)(part - pattern);
    const char *rest = part + strcspn(part, "/");
    char folder[PATH_SIZE], wanted[PATH_SIZE], folded[PATH_SIZE];
    format_text(wanted, sizeof wanted, "%.*s", (int)(rest - part), part);
    path_fold_case(wanted);
    format_text(folder, sizeof folder, "%.*s.", start, pattern);
    list names = {0};
    bool ok = list_visible_names(memory, folder, &names) || errno != ENOMEM;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        format_text(folded, sizeof folded, "%s", name);
        path_fold_case(folded);
        if (matches(wanted, folded)) {
            size_t end = (size_t)start + strlen(name), size = end + strlen(rest) + 1;
            char *path = pool_allocate(memory, size, 1);
            if (path) {
                format_text(path, size, "%.*s%s%s", start, pattern, name, rest);
            }
            ok = path && expand_from(memory, path, end, paths);
        }
    }
    free(names.items);
    return ok;
}

bool expand_wildcards(pool *memory, const char *pattern, list *paths) {
    return expand_from(memory, pattern, path_root_length(pattern), paths);
}
