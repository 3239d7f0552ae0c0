/* Lists the files that a model names. */
#ifndef FORMATS_LISTING_H
#define FORMATS_LISTING_H

#include "formats/source.h"

typedef struct file_listing {
    const model_request *request;
    void (*take)(void *user, const char *path);
    void *user;
} file_listing;

/* The name is as named_file_find takes it. */
void listing_add(const file_listing *listing, const char *name);

/* Adds each of image_visit_places. */
void listing_add_image(const file_listing *listing, const char *library, const char *name);

/* These search the file for names, and do not parse it, so that they are quick and a flaw elsewhere
 * does not stop them. They fail only if it cannot be read at all. */
bool listing_scan_gltf(const file_listing *listing, read_error *error);
bool listing_scan_dae(const file_listing *listing, read_error *error);
bool listing_scan_fbx(const file_listing *listing, read_error *error);
bool listing_scan_ply(const file_listing *listing, read_error *error);

#endif
