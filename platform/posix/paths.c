/* How paths are spelled, everywhere but on Windows. */
#include "platform/files.h"

#include <string.h>

void path_respell_separators(char *path) {
    (void)path;
}

void path_respell(char path[PATH_SIZE]) {
    (void)path;
}

bool path_is_separator(char c) {
    return c == '/';
}

bool path_is_same_name(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

size_t path_root_length(const char *path) {
    return path[0] == '/';
}
