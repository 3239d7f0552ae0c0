#include "cli/baseline/relative_path.h"

#include "formats/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes "." and ".." out of an absolute path that ends with a slash. */
static void simplify(char *folder) {
    char *end = folder + 1;
    for (const char *part = end; *part;) {
        size_t size = strcspn(part, "/") + 1;
        if (!strncmp(part, "../", 3)) {
            for (end -= end > folder + 1; end[-1] != '/';) {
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

/* Absolute, and ending with a slash. */
static char *folder_of(pool *memory, const char *path, bool follow_links) {
    const char *folder = path_beside(memory, path, ".");
    char start[PATH_MAX] = "";
    if (!folder ||
        ((follow_links || path[0] != '/') && !realpath(follow_links ? folder : ".", start))) {
        return NULL;
    }
    size_t size = strlen(start) + strlen(folder) + 3;
    char *whole = pool_allocate(memory, size, 1);
    if (whole) {
        snprintf(whole, size, "%s/%s/", start, follow_links ? "" : folder);
        simplify(whole);
    }
    return whole;
}

static const char *route(pool *memory, const char *origin, const char *file, bool follow_links,
                         size_t *climbs) {
    const char *from = folder_of(memory, origin, follow_links);
    const char *to = folder_of(memory, file, follow_links), *name = path_file_name(file);
    if (!from || !to) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    *climbs = 0;
    for (const char *at = from + shared; *at; at++) {
        *climbs += *at == '/';
    }
    size_t size = 3 * *climbs + strlen(to + shared) + strlen(name) + 1, used = 0;
    char *path = pool_allocate(memory, size, 1);
    while (path && used < 3 * *climbs) {
        used += (size_t)snprintf(path + used, size - used, "../");
    }
    if (path) {
        snprintf(path + used, size - used, "%s%s", to + shared, name);
    }
    return path;
}

/* A link may lead out of a checkout, to a shared drive, or into it from elsewhere. The route that
 * climbs less is the one that stays inside. */
const char *relative_path(pool *memory, const char *origin, const char *file) {
    size_t real_climbs, spelled_climbs;
    const char *real = route(memory, origin, file, true, &real_climbs);
    const char *spelled = route(memory, origin, file, false, &spelled_climbs);
    return real && spelled && spelled_climbs < real_climbs ? spelled : real;
}
