#include "tests/support/rings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void *resized(void *block, size_t count, size_t size) {
    void *larger = realloc(block, count * size + 1);
    if (!larger) {
        abort();
    }
    return larger;
}

void add_ring(rings *outline, const ov2_vec2 *corners, size_t size) {
    outline->corners = resized(outline->corners, outline->corner_count + size, sizeof *corners);
    outline->sizes = resized(outline->sizes, outline->count + 1, sizeof size);
    memcpy(outline->corners + outline->corner_count, corners, size * sizeof *corners);
    outline->corner_count += size;
    outline->sizes[outline->count++] = size;
}

rings one_ring(const ov2_vec2 *corners, size_t size) {
    rings outline = {0};
    add_ring(&outline, corners, size);
    return outline;
}

rings copy_rings(const rings *outline) {
    rings copy = {0};
    for (size_t ring = 0; ring < outline->count; ring++) {
        add_ring(&copy, outline->corners + copy.corner_count, outline->sizes[ring]);
    }
    return copy;
}

void free_rings(rings *outline) {
    free(outline->corners);
    free(outline->sizes);
    *outline = (rings){0};
}

size_t next_corner(const rings *outline, size_t corner) {
    size_t first = 0, ring = 0;
    while (first + outline->sizes[ring] <= corner) {
        first += outline->sizes[ring++];
    }
    return first + (corner - first + 1) % outline->sizes[ring];
}

ov2_status create_polygon(const rings *outline, ov2_polygon **polygon, ov2_error *error) {
    return ov2_polygon_create(outline->corners, outline->sizes, outline->count, NULL, polygon,
                              error);
}

static rings blank_ring(size_t size) {
    rings outline = {resized(NULL, size, sizeof(ov2_vec2)), resized(NULL, 1, sizeof size), size, 1};
    outline.sizes[0] = size;
    return outline;
}

static double angle_of(size_t corner, size_t corner_count) {
    return 6.283185307179586 * (double)corner / (double)corner_count;
}

rings smooth_blob(size_t corner_count) {
    rings outline = blank_ring(corner_count);
    for (size_t i = 0; i < corner_count; i++) {
        double angle = angle_of(i, corner_count);
        double radius = 0.75 + 0.15 * sin(3 * angle) + 0.1 * cos(5 * angle + 1);
        outline.corners[i] = (ov2_vec2){radius * cos(angle), radius * sin(angle)};
    }
    return outline;
}

rings spiky_star(rng *random, size_t corner_count) {
    rings outline = blank_ring(corner_count);
    for (size_t i = 0; i < corner_count; i++) {
        double angle = angle_of(i, corner_count);
        double radius = i % 2 ? random_real(random, 0.3, 0.5) : random_real(random, 0.8, 1);
        outline.corners[i] = (ov2_vec2){radius * cos(angle), radius * sin(angle)};
    }
    return outline;
}

rings sieve(rng *random, int cells) {
    double side = 4 * cells;
    rings outline = one_ring((ov2_vec2[]){{0, 0}, {side, 0}, {side, side}, {0, side}}, 4);
    for (int row = 0; row < cells; row++) {
        for (int column = 0; column < cells; column++) {
            double x = 4 * column + 2, y = 4 * row + 2;
            double across = random_int(random, -2, 2), up = random_int(random, 1, 2);
            if (across != 0) {
                add_ring(&outline,
                         (ov2_vec2[]){{x + across, y}, {x, y + up}, {x - across, y}, {x, y - up}},
                         4);
            }
        }
    }
    return outline;
}

rings comb(rng *random, int teeth) {
    rings outline = blank_ring(4 * (size_t)teeth);
    for (int tooth = 0; tooth < teeth; tooth++) {
        ov2_vec2 *at = outline.corners + 4 * tooth;
        double x = 2 * tooth, height = random_int(random, 2, 2 * teeth);
        at[0] = (ov2_vec2){x, tooth > 0};
        at[1] = (ov2_vec2){x, height};
        at[2] = (ov2_vec2){x + 1, height};
        at[3] = (ov2_vec2){x + 1, tooth < teeth - 1};
    }
    return outline;
}
