#include "report/baseline/relative_path.h"

#include "platform/files.h"
#include "support/output.h"
#include "support/path.h"

#include <errno.h>
#include <string.h>

/* Takes "." and ".." out of an absolute path that ends with a slash. */
static void simplify(char *folder) {
    char *root_end = folder + path_root_length(folder), *end = root_end;
    for (const char *part = end; *part;) {
        size_t size = strcspn(part, "/") + 1;
        if (!strncmp(part, "../", 3)) {
            for (end -= end > root_end; end > root_end && end[-1] != '/';) {
                end--;
            }
        } else if (size > 1 && strncmp(part, "./", 2) != 0) {
            memmove(end, part, size);
            end += size;
        }
        part += size;
    }
    *end = '\0';
}

/* It ends with a slash. */
static char *folder_of(pool *memory, const char *path, bool follow_links) {
    const char *folder = path_beside(memory, path, ".");
    char real[PATH_SIZE];
    if (!folder || (follow_links && !path_resolve(folder, real))) {
        return NULL;
    }
    folder = follow_links ? real : folder;
    size_t size = strlen(folder) + 2;
    char *whole = pool_allocate(memory, size, 1);
    if (whole) {
        format_text(whole, size, "%s/", folder);
        simplify(whole);
    }
    return whole;
}

/* No route leads to another drive, so there it is the whole path, and counts as the longest. */
static const char *route(pool *memory, const char *origin, const char *file, bool follow_links,
                         size_t *climbs) {
    const char *from = folder_of(memory, origin, follow_links);
    const char *to = from ? folder_of(memory, file, follow_links) : NULL;
    const char *name = path_file_name(file);
    if (!to) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    bool has_route = shared >= path_root_length(to);
    shared = has_route ? shared : 0;
    size_t ups = 0;
    for (const char *at = from + shared; has_route && *at; at++) {
        ups += *at == '/';
    }
    size_t size = 3 * ups + strlen(to + shared) + strlen(name) + 1;
    char *path = pool_allocate(memory, size, 1);
    for (size_t i = 0; path && i < ups; i++) {
        format_text(path + 3 * i, size - 3 * i, "../");
    }
    if (path) {
        format_text(path + 3 * ups, size - 3 * ups, "%s%s", to + shared, name);
    }
    *climbs = has_route ? ups : SIZE_MAX;
    return path;
}

/* A link may lead out of a checkout, to a shared drive, or into it from elsewhere. The route that
 * climbs less is the one that stays inside. */
const char *relative_path(pool *memory, const char *origin, const char *file) {
    char stored[PATH_SIZE];
    if (strlen(file) >= sizeof stored) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    path_respell(memcpy(stored, file, strlen(file) + 1));
    size_t real_climbs, spelled_climbs;
    const char *real = route(memory, origin, stored, true, &real_climbs);
    const char *spelled = real ? route(memory, origin, stored, false, &spelled_climbs) : NULL;
    return !spelled || spelled_climbs < real_climbs ? spelled : real;
}
