/* How paths are spelled on Windows. */
#include "platform/windows/system.h"

#include <string.h>

void path_respell_separators(char *path) {
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

void path_respell(char path[PATH_SIZE]) {
    path_respell_separators(path);
    const char *slash = strrchr(path, '/');
    size_t start = slash ? (size_t)(slash + 1 - path) : path_root_length(path);
    WIN32_FIND_DATAW entry;
    char name[PATH_SIZE];
    if (!strpbrk(path + start, "*?") && path[start] && path[start] != '.' &&
        find_entry(path, &entry) && narrow_text(entry.cFileName, name) &&
        start + strlen(name) < PATH_SIZE) {
        memcpy(path + start, name, strlen(name) + 1);
    }
}

bool path_is_separator(char c) {
    return c == '/' || c == '\\';
}

void path_fold_case(char name[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    char folded[PATH_SIZE];
    if (MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, PATH_SIZE) &&
        LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, -1, wide, PATH_SIZE) &&
        narrow_text(wide, folded)) {
        memcpy(name, folded, strlen(folded) + 1);
    }
}

/* "//?/C:/" is a root of the same form as a share's. */
size_t path_root_length(const char *path) {
    if (path_is_separator(path[0]) && path_is_separator(path[1])) {
        size_t length = 2;
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, "/\\");
            length += path[length] != '\0';
        }
        return length;
    }
    char letter = (char)(path[0] | ('a' - 'A'));
    size_t drive = letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
    return drive + path_is_separator(path[drive]);
}
