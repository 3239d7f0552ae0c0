/* The files that a model names. A model may come from anywhere, so on disk they must lie under its
 * own folder, or under one that the user allows. For a model in memory, the host finds them. */
#ifndef FORMATS_NAMED_FILE_H
#define FORMATS_NAMED_FILE_H

#include "formats/source.h"
#include "platform/files.h"

/* It points into itself, so it must not be moved. */
typedef struct named_file {
    source file;
    char path[PATH_SIZE];
    char number[40]; /* on its device, as text; empty if it has none */
} named_file;

typedef enum named_file_search {
    NAMED_FILE_FOUND,
    NAMED_FILE_ABSENT,  /* errno says why */
    NAMED_FILE_SPECIAL, /* reading a pipe or a device might never end */
    NAMED_FILE_OUTSIDE_BY_NAME,
    NAMED_FILE_OUTSIDE_BY_LINK
} named_file_search;

/* Follows a name with forward slashes from the folder that holds the model. */
named_file_search named_file_find(const model_request *request, const char *name, named_file *out);

/* The same, but it may be under the options' image_folder too. */
named_file_search named_file_find_image(const model_request *request, const char *name,
                                        named_file *out);

/* For a library, which a model can do without. A path from the author's machine usually
 * means a file that now lies beside the model, so its last part is tried next. Returns the part of
 * the name that led to the file, or NULL. */
const char *named_file_seek(const model_request *request, const char *name, named_file *out);

/* Where a name leads on disk, whether or not it exists or is allowed. False if it is too long, or
 * is on a share that must not be looked at. */
bool named_file_path(const model_request *request, const char *name, char path[PATH_SIZE]);

/* Judged by the name alone, so that the answer tells nothing about files elsewhere. */
bool named_file_leaves_folder(const char *name);

/* The same for every name of one file, so that it is read only once. */
static inline const char *named_file_key(const named_file *found) {
    return found->number[0] ? found->number : found->path;
}

#endif
