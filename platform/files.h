/* Paths and files. Paths are UTF-8 on Windows, and the system's own bytes elsewhere. A call that
 * fails sets errno. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    PATH_SIZE = 4096 /* bytes, with the NUL */
};

typedef enum file_kind {
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_SPECIAL /* a pipe or a device */
} file_kind;

typedef struct file_facts {
    file_kind kind;
    uint64_t size;
    uint64_t device, number; /* together, they tell one file from another; 0 if nothing does */
} file_facts;

/* Follows links. */
bool file_examine(const char *path, file_facts *out);
bool file_examine_stream(FILE *stream, file_facts *out);

static inline bool file_is_same(const file_facts *a, const file_facts *b) {
    return a->number != 0 && a->number == b->number && a->device == b->device;
}

FILE *file_open_to_read(const char *path);
bool file_seek(FILE *stream, uint64_t offset);

/* The absolute path of a file that exists, with forward slashes, and with no link, "." or "..". */
bool path_resolve(const char *path, char real[PATH_SIZE]);

/* These two give a path one spelling, whichever the user typed. The first changes the separators
 * of Windows to forward slashes. The second also gives the last part the case that it is stored
 * in, where case is ignored. */
void path_respell_separators(char *path);
void path_respell(char path[PATH_SIZE]);

bool path_is_separator(char c);

/* On Windows, makes names that differ only in case the same. */
void path_fold_case(char name[PATH_SIZE]);

/* The length of the "/", "C:/", "C:" or "//server/share/" that a path starts with. It is 0 for a
 * path that starts from the working directory. */
size_t path_root_length(const char *path);

#endif
