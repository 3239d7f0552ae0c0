/* The images that a page holds already, so that models which share one store it once. */
#ifndef REPORT_PICTURES_SHELF_H
#define REPORT_PICTURES_SHELF_H

#include "support/list.h"

/* Zeroed, it is empty. The owner frees images.items. */
typedef struct image_shelf {
    list images;
    size_t pack_count; /* before the one in hand */
    size_t bytes;      /* of all the images */
} image_shelf;

#endif
