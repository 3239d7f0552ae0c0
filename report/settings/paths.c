#include "report/settings/paths.h"

#include "report/settings/settings_file.h"
#include "report/signatures.h"
#include "support/path.h"
#include "support/pattern.h"

#include <errno.h>
#include <string.h>

/* The folders above are those that the user spelled, so a link out of a project stays in it. Only
 * the system knows where a ".." leads. The folder ends with a slash. */
static void spell_folder(const char *model, char folder[PATH_SIZE]) {
    const char *rest = model, *name = path_file_name(model);
    for (const char *up = model; (up = strstr(up, "/../")); up++) {
        rest = up + strlen("/../");
    }
    char start[PATH_SIZE], real[PATH_SIZE];
    format_text(start, sizeof start, "%.*s", (int)(rest - model), model);
    if (rest > model && path_resolve(start, real)) {
        format_text(start, sizeof start, "%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/");
    }
    format_text(folder, PATH_SIZE, "%s%.*s", start, (int)(name - rest), rest);
}

/* A report or a baseline may have the name too, and `--json >overlap2d.json` starts empty. A folder
 * that cannot be entered has only unreadable models. */
static bool holds_settings(const char *path) {
    file_facts facts;
    if (!file_examine(path, &facts)) {
        return errno == ELOOP;
    }
    signature kind = facts.kind == FILE_KIND_REGULAR ? read_signature(path) : SIGNATURE_OTHER;
    return kind != SIGNATURE_EMPTY && kind != SIGNATURE_REPORT;
}

void find_settings_file(const char *model, char found[PATH_SIZE]) {
    spell_folder(model, found);
    size_t root = path_root_length(found);
    for (size_t end = strlen(found);; end--) {
        if (end == root || found[end - 1] == '/') {
            format_text(found + end, PATH_SIZE - end, SETTINGS_FILE_NAME);
            if (holds_settings(found)) {
                return;
            }
        }
        if (end == root) {
            found[0] = '\0';
            return;
        }
    }
}

bool check_found_file(const char *path, read_error *error) {
    char real[PATH_SIZE], folder[PATH_SIZE], real_folder[PATH_SIZE];
    format_text(folder, sizeof folder, "%.*s.", (int)(path_file_name(path) - path), path);
    file_facts facts;
    if (!file_examine(path, &facts) || !path_resolve(path, real) ||
        !path_resolve(folder, real_folder)) {
        return read_fail_system(error, "open");
    }
    const char *fault =
        facts.kind != FILE_KIND_REGULAR ? "it is not an ordinary file"
        : !path_is_within(real, real_folder) &&
                strcmp(path_file_name(real), SETTINGS_FILE_NAME) != 0
            ? "it is a link out of its folder, to a file that is not called " SETTINGS_FILE_NAME
            : NULL;
    return !fault || read_fail(error, "%s", fault) ||
           read_mark(error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
}

/* A star crosses slashes already. Two stars and a slash may also stand for no folder at all. */
static void drop_double_stars(char *pattern) {
    for (char *stars; (stars = strstr(pattern, "**/"));) {
        memmove(stars, stars + 3, strlen(stars + 3) + 1);
    }
}

static bool matches_file_or_folder(const char *pattern, const char *path) {
    char part[PATH_SIZE];
    format_text(part, sizeof part, "%s", path);
    while (strcmp(pattern, part) != 0 && !pattern_matches(pattern, part)) {
        char *slash = strrchr(part, '/');
        if (!slash) {
            return false;
        }
        *slash = '\0';
    }
    return true;
}

bool matches_any_file(pattern_list patterns, const char *path) {
    for (size_t i = 0; i < patterns.count; i++) {
        const char *given = patterns.items[i];
        given += !strncmp(given, "./", 2) ? 2 : given[0] == '/';
        char pattern[PATH_SIZE];
        size_t length = strlen(given);
        format_text(pattern, sizeof pattern, "%.*s",
                    (int)(length - (length > 0 && given[length - 1] == '/')), given);
        if (matches_file_or_folder(pattern, path)) {
            return true;
        }
        drop_double_stars(pattern);
        if (matches_file_or_folder(pattern, path)) {
            return true;
        }
    }
    return false;
}
