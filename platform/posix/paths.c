/* How paths are spelled, everywhere but on Windows. */
#include "platform/files.h"

void path_respell_separators(char *path) {
    (void)path;
}

void path_respell(char path[PATH_SIZE]) {
    (void)path;
}

bool path_is_separator(char c) {
    return c == '/';
}

void path_fold_case(char name[PATH_SIZE]) {
    (void)name;
}

size_t path_root_length(const char *path) {
    return path[0] == '/';
}
