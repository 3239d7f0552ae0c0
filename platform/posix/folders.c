#include "platform/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/stat.h>

bool folder_list(const char *path, name_taker *take, void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && take(context, entry->d_name));
    int fault = entry ? ENOMEM : errno;
    closedir(folder);
    errno = fault;
    return !fault;
}

bool folder_entry_is_link(const char *path, bool *is_link) {
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    *is_link = exists && S_ISLNK(status.st_mode);
    return exists;
}

bool folder_create(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool folder_remove_entry(const char *path) {
    return remove(path) == 0;
}
