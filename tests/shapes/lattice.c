#include "tests/shapes/lattice.h"

#include "tests/shapes/checks.h"
#include "tests/support/polygon_oracle.h"

#include <string.h>

ov2_vec2 lattice_point(rng *random, int reach) {
    ov2_vec2 point;
    point.x = random_int(random, -reach, reach);
    point.y = random_int(random, -reach, reach);
    return point;
}

static ov2_vec2 point_near(rng *random, ov2_vec2 from, int reach) {
    for (;;) {
        ov2_vec2 step = lattice_point(random, 2), point = {from.x + step.x, from.y + step.y};
        if (point.x * point.x <= reach * reach && point.y * point.y <= reach * reach) {
            return point;
        }
    }
}

rings mutated(rng *random, const rings *outline, int reach) {
    rings copy = copy_rings(outline);
    int choice = random_int(random, -1, 4);
    if (choice < 2) {
        ov2_vec2 hole[3] = {lattice_point(random, reach)};
        hole[1] = point_near(random, hole[0], reach);
        hole[2] = point_near(random, hole[0], reach);
        add_ring(&copy, hole, 3);
        return copy;
    }
    size_t corner = (size_t)random_int(random, 0, (int)copy.corner_count - 1);
    if (choice > 2) {
        size_t ring = 0;
        for (size_t end = copy.sizes[0]; end <= corner;) {
            end += copy.sizes[++ring];
        }
        copy.corners = resized(copy.corners, copy.corner_count + 1, sizeof(ov2_vec2));
        memmove(copy.corners + corner + 1, copy.corners + corner,
                (copy.corner_count++ - corner) * sizeof(ov2_vec2));
        copy.sizes[ring]++;
    }
    copy.corners[corner] = point_near(random, copy.corners[corner], reach);
    return copy;
}

rings grown_polygon(rng *random, int reach, int attempts) {
    double x = random_int(random, 0, 1) ? reach : -reach, y = reach;
    rings outline = one_ring((ov2_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}},
                             random_int(random, 0, 3) ? 4 : 3);
    while (attempts-- > 0) {
        rings candidate = mutated(random, &outline, reach);
        if (oracle_encloses_area(&candidate)) {
            free_rings(&outline);
            outline = candidate;
        } else {
            free_rings(&candidate);
        }
    }
    return outline;
}

const rings *stock_polygon(rng *random) {
    static rings *stock;
    int count = rounds(80);
    if (!stock) {
        rng grower = {80};
        stock = resized(NULL, (size_t)count, sizeof *stock);
        for (int i = 0; i < count; i++) {
            stock[i] = grown_polygon(&grower, 1 + i % 4, random_int(&grower, 2, 40));
        }
    }
    return &stock[random_int(random, 0, count - 1)];
}
