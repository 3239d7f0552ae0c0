/* Searching and making folders. A call that fails sets errno. */
#ifndef PLATFORM_FOLDERS_H
#define PLATFORM_FOLDERS_H

#include <stdbool.h>

/* Returns false when out of memory. */
typedef bool name_taker(void *context, const char *name);

/* Gives the names in no set order, "." and ".." perhaps among them. */
bool folder_list(const char *path, name_taker *take, void *context);

/* Whether the path's last part is a symbolic link or a junction. */
bool folder_entry_is_link(const char *path, bool *is_link);

bool folder_create(const char *path);

/* A file, or a folder that is empty. */
bool folder_remove_entry(const char *path);

#endif
