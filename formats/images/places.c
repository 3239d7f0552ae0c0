#include "formats/images/places.h"

#include "platform/files.h"
#include "support/ascii.h"
#include "support/path.h"

#include <string.h>

typedef struct place_search {
    place_visitor visit;
    void *context;
} place_search;

static bool try_under(const place_search *search, const char *folder, size_t folder_length,
                      const char *name) {
    char place[PATH_SIZE];
    return snprintf(place, sizeof place, "%.*s%s", (int)folder_length, folder, name) < PATH_SIZE &&
           search->visit(search->context, place);
}

static bool try_in(const place_search *search, const char *folder, const char *name) {
    return try_under(search, folder, strlen(folder), name);
}

static const char *after_scheme(const char *name, const char *scheme) {
    return ascii_same_start(name, scheme, strlen(scheme)) ? name + strlen(scheme) : NULL;
}

/* Gazebo and ROS name a package, then a path in it. A mesh is one folder down in its own. */
static bool try_package(const place_search *search, const char *name) {
    const char *slash = strchr(name, '/');
    return try_in(search, "../../", name) || (slash && try_in(search, "../", slash + 1));
}

static bool try_as_written(const place_search *search, const char *library, const char *name) {
    const char *rest;
    if ((rest = after_scheme(name, "model://")) || (rest = after_scheme(name, "package://"))) {
        return try_package(search, rest);
    }
    if ((rest = after_scheme(name, "file://"))) {
        bool has_drive = rest[0] == '/' && rest[1] && rest[2] == ':';
        name = rest + has_drive;
    }
    size_t folder_length = path_root_length(name) ? 0 : (size_t)(path_file_name(library) - library);
    return try_under(search, library, folder_length, name) ||
           (folder_length > 0 && try_in(search, "", name));
}

/* The last folder and the file's name, then the name alone, then where packs keep their images. */
static bool try_nearby(const place_search *search, const char *name) {
    static const char *const folders[] = {"textures/", "Textures/", "../textures/", "../Textures/",
                                          "../materials/textures/"};
    const char *last = path_file_name(name), *last_two = last - (last > name);
    while (last_two > name && last_two[-1] != '/') {
        last_two--;
    }
    bool found = (last_two > name && try_in(search, "", last_two)) ||
                 (last > name && try_in(search, "", last));
    for (size_t i = 0; !found && i < sizeof folders / sizeof *folders; i++) {
        found = try_in(search, folders[i], last);
    }
    return found;
}

bool image_visit_places(const char *library, const char *name, place_visitor visit, void *context) {
    const place_search search = {visit, context};
    char plain[PATH_SIZE], unescaped[PATH_SIZE];
    if (snprintf(plain, sizeof plain, "%s", name) >= PATH_SIZE) {
        return false;
    }
    path_use_slashes(plain);
    memcpy(unescaped, plain, strlen(plain) + 1);
    bool has_escapes = path_decode_percents(unescaped) < strlen(plain);
    path_use_slashes(unescaped);
    return *path_file_name(plain) &&
           (try_as_written(&search, library, plain) ||
            (has_escapes && try_as_written(&search, library, unescaped)) ||
            try_nearby(&search, plain) || (has_escapes && try_nearby(&search, unescaped)));
}
