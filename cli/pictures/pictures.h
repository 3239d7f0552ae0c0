/* The files of --html, --svg and --overlay. Each call complains of a failure and returns false. */
#ifndef CLI_PICTURES_PICTURES_H
#define CLI_PICTURES_PICTURES_H

#include "cli/audit_settings.h"

/* Gathered in a temporary file, so that memory does not grow with the number of models. */
typedef struct picture {
    const char *path;
    FILE *spool; /* NULL if it is not wanted, or has failed */
} picture;

/* Zeroed, it wants none. */
typedef struct picture_set {
    picture page, sheet, overlay;
} picture_set;

/* Refuses a picture that the command or the number of models rules out. */
bool start_pictures(picture_set *pictures, const audit_settings *settings, size_t file_count);

bool add_to_pictures(picture_set *pictures, const file_result *result);

bool write_pictures(picture_set *pictures);

void free_pictures(picture_set *pictures);

#endif
