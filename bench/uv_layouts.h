/* Writes a GLB of a million triangles whose UVs are clean, stored as different tools would. */
#ifndef BENCH_UV_LAYOUTS_H
#define BENCH_UV_LAYOUTS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    LAYOUT_COLUMNS = 1000, /* of quads */
    LAYOUT_ROWS = 500
};

typedef struct uv_layout {
    const char *name;
    size_t columns, rows; /* of an island; each divides the whole layout's */
    size_t meshes;        /* divides the islands; a small mesh has 16-bit indices */
    bool is_shuffled;     /* the faces are in no order */
    bool is_unindexed;
    bool is_quantised; /* positions and UVs have 16 bits */
} uv_layout;

static inline size_t islands_in(const uv_layout *layout) {
    return LAYOUT_COLUMNS / layout->columns * (LAYOUT_ROWS / layout->rows);
}

/* Returns the file's size in bytes. */
size_t write_uv_layout(const char *path, const uv_layout *layout);

#endif
