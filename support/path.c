#include "support/path.h"

#include "platform/files.h"
#include "support/ascii.h"
#include "support/output.h"

#include <string.h>

const char *path_file_name(const char *path) {
    const char *root_end = path + path_root_length(path), *name = path + strlen(path);
    while (name > root_end && !path_is_separator(name[-1])) {
        name--;
    }
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && ascii_same(dot, extension);
}

char *path_beside(pool *memory, const char *path, const char *name) {
    size_t folder_length = (size_t)(path_file_name(path) - path);
    size_t name_size = strlen(name) + 1;
    char *joined = pool_allocate(memory, folder_length + name_size, 1);
    if (joined) {
        memcpy(joined, path, folder_length);
        memcpy(joined + folder_length, name, name_size);
    }
    return joined;
}

/* On Windows, "C:a" and "/a" are not whole, and "c:/" is "C:/". So a root is resolved too. */
char *path_from_root(pool *memory, const char *path) {
    size_t root = path_root_length(path);
    char given[PATH_SIZE], start[PATH_SIZE];
    format_text(given, sizeof given, "%.*s", (int)root, path);
    if (!path_resolve(root ? given : ".", start)) {
        return pool_copy_text(memory, path);
    }
    size_t length = strlen(start), size = length + strlen(path) + 2;
    char *whole = pool_allocate(memory, size, 1);
    if (whole) {
        format_text(whole, size, "%s%s%s", start, start[length - 1] == '/' ? "" : "/", path + root);
        path_respell_separators(whole);
    }
    return whole;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return !strncmp(path, folder, length) &&
           (folder[length - 1] == '/' || !path[length] || path[length] == '/');
}

void path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

size_t path_decode_percents(char *text) {
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '%' && ascii_hex_value(at[1]) >= 0 && ascii_hex_value(at[2]) >= 0) {
            text[length++] = (char)(ascii_hex_value(at[1]) * 16 + ascii_hex_value(at[2]));
            at += 2;
        } else {
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    return length;
}
